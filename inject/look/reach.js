// Finds out what takes a click on each control, text and image, wherever the page is scrolled to.
import { Scroller } from '../collector/motion.js';
import { elementAt, pointsIn, takesClick } from '../element/hit.js';
import { closestOf } from '../element/tree.js';
import { linesOf } from '../element/visibility.js';
/** @import { Drawing } from './elements.js' */

const REACH_CONTROLS_OF_A_KIND = 30;
const REACH_OTHERS_OF_A_KIND = 6;
const REACH_LIMIT = 800;
/** Where in the window the element is tried, from its top to its bottom. */
const REACH_STOPS = [0.5, 0.25, 0.75, 0.05, 0.95];

/**
 * Scrolls as a visitor can, which a box with hidden overflow does not allow.
 * @param {Scroller} scroller
 * @param {() => DOMRect} measure
 * @param {Element[]} boxes The scrolling boxes around it, from the inside.
 * @param {number} stop
 */
export function bring(scroller, measure, boxes, stop) {
    const root = document.scrollingElement ?? document.documentElement;
    for (const box of [...boxes, root]) {
        const frame = box === root ? new DOMRect(0, 0, innerWidth, innerHeight) : box.getBoundingClientRect();
        const [{ x, y }] = pointsIn(measure());
        const sideways = x < frame.left || x > frame.right ? x - frame.x - frame.width / 2 : 0;
        scroller.move(box, sideways, y - frame.y - stop * frame.height);
    }
}

/** @type {(drawing: Drawing, place: number) => Element[]} */
export function scrollingBoxesAround(drawing, place) {
    const boxes = [];
    for (let at = drawing.drawn[place].parent; at > 0; at = drawing.drawn[at].parent) {
        if (drawing.drawn[at].scroll?.some(Boolean)) boxes.push(drawing.elements[at]);
    }
    return boxes;
}

/**
 * `place` if a click reaches it somewhere, else what first took the click, else nothing when it is never in view.
 * @param {Drawing} drawing
 * @param {number} place
 * @param {Scroller} scroller
 */
function findTaker(drawing, place, scroller) {
    const element = drawing.elements[place];
    const text = drawing.drawn[place].marks.includes('c') ? undefined : drawing.texts.get(place);
    const measure = () =>
        (text ? linesOf(text) : [...element.getClientRects()]).find((rect) => rect.width > 1 && rect.height > 1) ??
        new DOMRect(-9, -9);
    let first;
    for (const stop of [null, ...REACH_STOPS]) {
        if (stop !== null) bring(scroller, measure, scrollingBoxesAround(drawing, place), stop);
        const rect = measure();
        if (rect.bottom < 0 || rect.top > innerHeight || rect.right < 0) continue;
        for (const point of pointsIn(rect)) {
            const hit = closestOf(elementAt(point), (each) => drawing.places.has(each));
            if (takesClick(element, hit)) return place;
            if (hit && stop !== null) first ??= drawing.places.get(hit);
        }
    }
    return first;
}

/**
 * @param {Drawing} drawing
 * @param {number} place
 */
function kindAt(drawing, place) {
    const { tag, classes, parent } = drawing.drawn[place];
    return `${tag}.${classes} ${drawing.drawn[parent]?.tag}.${drawing.drawn[parent]?.classes}`;
}

/**
 * Tries the first few of each kind, and always the last, which a bar along the bottom would cover.
 * @param {Drawing} drawing
 * @param {number[]} places Those that are on show.
 */
export function findTakers(drawing, places) {
    const kinds = Map.groupBy(places, (place) => kindAt(drawing, place));
    /** @param {number} place */
    const isControl = (place) => drawing.drawn[place].marks.includes('c');
    const sample = [...kinds.values()].flatMap((kind) =>
        kind
            .map((place, rank) => ({ place, rank: rank > 0 && rank === kind.length - 1 ? 1 : rank }))
            .filter(({ place, rank }) => rank < (isControl(place) ? REACH_CONTROLS_OF_A_KIND : REACH_OTHERS_OF_A_KIND)),
    );
    // Every kind of control has its turn before any has a second.
    sample.sort((a, b) => Number(isControl(b.place)) - Number(isControl(a.place)) || a.rank - b.rank);
    if (sample.slice(REACH_LIMIT).some(({ place, rank }) => rank === 0 && isControl(place)))
        drawing.clipped.add(`${REACH_LIMIT} kinds of control that are tried for being covered`);
    const chosen = sample.slice(0, REACH_LIMIT).map(({ place }) => place);
    const scroller = new Scroller();
    for (const place of chosen.sort((a, b) => a - b)) drawing.drawn[place].taker = findTaker(drawing, place, scroller);
    scroller.restore();
}
