// What a click at a point lands on, and where an element takes one. Points are in the page's window, also for an element of a frame.
import { cornerOf, rectOf, rectsOf, viewportOf } from './place.js';
import { closestOf, frameAround, isHtml, isWithin, ownDocumentIn } from './tree.js';
import { hasRoom, intersection } from './visibility.js';
/** @import { Rect } from './visibility.js' */

/**
 * @typedef {{x: number, y: number}} Point
 * @typedef {(element: Element) => unknown} Intercepts Whether it keeps a click from the element around it.
 */

/** As fractions of a box. */
const TRIAL_POINTS = [
    [0.5, 0.5],
    [0.15, 0.25],
    [0.85, 0.75],
    [0.85, 0.25],
    [0.15, 0.75],
];
const MAX_TRIED_LINES = 3;

/** @type {(rect: Rect) => Point[]} The middle first. */
export const pointsIn = ({ left, top, right, bottom }) =>
    TRIAL_POINTS.map(([x, y]) => ({ x: left + x * (right - left), y: top + y * (bottom - top) }));

/** @type {(point: Point, page?: Document) => Element | null} The innermost, through open shadow roots and own frames. */
export function elementAt(point, page = document) {
    const frame = frameAround(page);
    const corner = frame ? cornerOf(frame) : { x: 0, y: 0, scale: 1 };
    const [x, y] = [(point.x - corner.x) / corner.scale, (point.y - corner.y) / corner.scale];
    let hit = page.elementFromPoint(x, y);
    for (let inner; (inner = hit?.shadowRoot?.elementFromPoint(x, y)) && inner !== hit;) hit = inner;
    const framed = hit && ownDocumentIn(hit);
    return (framed && elementAt(point, framed)) ?? hit;
}

/** @type {(element: Element, hit: Element | null, intercepts?: Intercepts) => boolean} Whether a click on `hit` is one on it. */
export function takesClick(element, hit, intercepts) {
    // A styled checkbox lies under its label, which passes a click on.
    const isOwn = (/** @type {Element} */ each) =>
        each === element || (isHtml(each, 'label') && each.control === element);
    const first = closestOf(hit, (each) => isOwn(each) || intercepts?.(each));
    // A click on slotted text is reported on its host.
    return first ? isOwn(first) : Boolean(hit?.shadowRoot && isWithin(element, hit));
}

/**
 * A point at which the element takes a click, as the page is scrolled now; or else its first, with `isCovered`.
 * An `offset` from its corner is the only point that is tried, unless the element has become too small for it.
 * @type {(element: Element, options?: {offset?: Point, intercepts?: Intercepts}) => Point & {isCovered: boolean}}
 */
export function clickPointOf(element, { offset = { x: -1, y: -1 }, intercepts } = {}) {
    const lines = rectsOf(element).filter(({ width, height }) => width > 0 && height > 0);
    const box = lines[0] ?? rectOf(element);
    const fits = offset.x >= 0 && offset.x < box.width && offset.y >= 0 && offset.y < box.height;
    const inView = lines
        .slice(0, MAX_TRIED_LINES)
        .map((line) => intersection(intersection(line, viewportOf(element)), viewportOf(document)))
        .filter(hasRoom);
    const points = fits
        ? [{ x: box.left + offset.x, y: box.top + offset.y }]
        : (inView.length > 0 ? inView : [box]).flatMap(pointsIn);
    const point = points.find((each) => takesClick(element, elementAt(each), intercepts));
    return { ...(point ?? points[0]), isCovered: point === undefined };
}
