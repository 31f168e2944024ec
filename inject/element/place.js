// Where things are in the window that these scripts run in. The DOM measures from the corner of an element's own frame.
import { frameAround, styleOf, windowOf } from './tree.js';

/** @type {(frame: Element) => {x: number, y: number, scale: number}} Where a frame's content starts, and how it is scaled. */
export function cornerOf(frame) {
    const box = rectOf(frame);
    const { paddingLeft, paddingTop } = styleOf(frame);
    const ratio = box.width / /** @type {HTMLElement} */ (frame).offsetWidth || 1;
    // offsetWidth is rounded.
    const scale = Math.abs(ratio - 1) < 0.01 ? 1 : ratio;
    return {
        x: box.left + (frame.clientLeft + parseFloat(paddingLeft)) * scale,
        y: box.top + (frame.clientTop + parseFloat(paddingTop)) * scale,
        scale,
    };
}

/** @type {(node: Node, rects: DOMRect[]) => DOMRect[]} Takes rectangles that are in the window of `node`. */
function placed(node, rects) {
    const frame = frameAround(node);
    if (!frame) return rects;
    const { x, y, scale } = cornerOf(frame);
    return rects.map((r) => new DOMRect(x + r.x * scale, y + r.y * scale, r.width * scale, r.height * scale));
}

/** @type {(element: Element) => DOMRect} */
export const rectOf = (element) => placed(element, [element.getBoundingClientRect()])[0];

/** @type {(element: Element) => DOMRect[]} One for each line. */
export const rectsOf = (element) => placed(element, [...element.getClientRects()]);

/** @type {(node: Node) => DOMRect} The window or the frame that shows it. */
export const viewportOf = (node) =>
    placed(node, [new DOMRect(0, 0, windowOf(node).innerWidth, windowOf(node).innerHeight)])[0];

/** @type {Range | undefined} Each new range would slow down every later change to the document. */
let textRange;

/** @param {Text} text */
export function linesOf(text) {
    textRange ??= new Range();
    textRange.selectNodeContents(text);
    return placed(text, [...textRange.getClientRects()]);
}
