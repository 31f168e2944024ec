// Hit tests: scrolls to controls, texts and images, and notes which element a click on each would land on.
import { Scroller } from '../collector/motion.js';
import {
    closestOf,
    elementAt,
    hasRoom,
    isOpaque,
    linesOf,
    pointsIn,
    rectOf,
    rectsOf,
    takesClick,
    viewportOf,
} from '../element.js';
import { scrollerOf } from './frames.js';
/** @import { Drawing, Drawn } from './elements.js' */

const MAX_CONTROLS_OF_A_KIND = 30;
const MAX_OTHERS_OF_A_KIND = 6;
const MAX_HIT_TESTS = 800;
/** The heights in the window, from 0 to 1, to which an element is scrolled. A fixed bar covers it only at some. */
const STOPS = [0.5, 0.25, 0.75, 0.05, 0.95];

/**
 * Scrolls as a visitor can, which a box with hidden overflow does not allow.
 * @param {Scroller} scroller
 * @param {Drawing} drawing
 * @param {number} index
 * @param {() => DOMRect} measure
 * @param {number} stop
 */
export function scrollToStop(scroller, { drawn, elements }, index, measure, stop) {
    const root = document.scrollingElement ?? document.documentElement;
    const boxes = [];
    for (let at = drawn[index].parent; at > 0; at = drawn[at].parent)
        if (drawn[at].scroll?.some(Boolean)) boxes.push(elements[at]);
    for (const box of [...boxes, root]) {
        const frame = box === root ? viewportOf(box) : rectOf(box);
        const [{ x, y }] = pointsIn(measure());
        const sideways = x < frame.left || x > frame.right ? x - frame.x - frame.width / 2 : 0;
        scroller.move(scrollerOf(box), sideways, y - frame.y - stop * frame.height);
    }
}

/**
 * `index` if a click reaches it somewhere, else what first took the click, else nothing when it is never in view.
 * @param {Drawing} drawing
 * @param {number} index
 * @param {Scroller} scroller
 */
function findHit(drawing, index, scroller) {
    const element = drawing.elements[index];
    const text = drawing.drawn[index].flags.includes('control') ? undefined : drawing.texts[index][0];
    const measure = () => (text ? linesOf(text) : rectsOf(element)).find(hasRoom) ?? new DOMRect(-9, -9);
    let first;
    for (const stop of [null, ...STOPS]) {
        if (stop !== null) scrollToStop(scroller, drawing, index, measure, stop);
        const rect = measure();
        if (rect.bottom < 0 || rect.top > innerHeight || rect.right < 0) continue;
        for (const point of pointsIn(rect)) {
            const hit = closestOf(elementAt(point), (each) => drawing.indexes.has(each));
            if (takesClick(element, hit)) return index;
            if (hit && stop !== null) first ??= drawing.indexes.get(hit);
        }
    }
    return first;
}

/** @type {(drawn: Drawn | undefined) => string} */
export const kindOf = (drawn) => `${drawn?.tag}.${drawn?.classes}`;

/**
 * Tries the first few of each kind, and always the last, which a bar along the bottom would cover.
 * @param {Drawing} drawing
 */
export function findHits(drawing) {
    const { drawn, elements } = drawing;
    const isControl = (/** @type {number} */ index) => drawn[index].flags.includes('control');
    const isContent = (/** @type {number} */ index) => isControl(index) || drawn[index].lines || drawn[index].image;
    const indexes = [...drawn.keys()].filter((index) => isContent(index) && isOpaque(elements[index]));
    const kinds = Map.groupBy(indexes, (index) => `${kindOf(drawn[index])} ${kindOf(drawn[drawn[index].parent])}`);
    const sample = [...kinds.values()].flatMap((kind) =>
        kind
            .map((index, rank) => ({ index, rank: rank > 0 && rank === kind.length - 1 ? 1 : rank }))
            .filter(({ index, rank }) => rank < (isControl(index) ? MAX_CONTROLS_OF_A_KIND : MAX_OTHERS_OF_A_KIND)),
    );
    // Every kind of control is tried once before any is tried twice.
    sample.sort((a, b) => Number(isControl(b.index)) - Number(isControl(a.index)) || a.rank - b.rank);
    if (sample.slice(MAX_HIT_TESTS).some(({ index, rank }) => rank === 0 && isControl(index)))
        drawing.clipped.add(`${MAX_HIT_TESTS} kinds of control that are tried for being covered`);
    const chosen = sample.slice(0, MAX_HIT_TESTS).map(({ index }) => index);
    const scroller = new Scroller();
    for (const index of chosen.sort((a, b) => a - b)) drawn[index].hit = findHit(drawing, index, scroller);
    scroller.restore();
}
