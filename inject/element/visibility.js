// Whether an element can be seen, in five degrees:
//
//   isRendered  It takes part in the layout: there is no `display: none` on it or around it.
//   isShown     Rendered, and not `visibility: hidden`. A screen reader gets this much.
//   isVisible   Shown, and it has a size, so it can take a click. This is Playwright's "visible".
//   isOpaque    Shown, and neither it nor anything around it is transparent.
//   isInSight   Some of it or of its content is opaque, on the page, and not cut away by a box around it.
import { shieldForms } from './forms.js';
import {
    attribute,
    childrenOf,
    closestOf,
    isElement,
    isSkipped,
    isText,
    parentOf,
    styleOf,
    tagOf,
    windowOf,
} from './tree.js';

/**
 * @typedef {{left: number, top: number, right: number, bottom: number}} Rect In the window.
 * @typedef {{flow: Rect, absolute: Rect, fixed: Rect}} Clips What is left for an element to show in, by its position.
 * @typedef {object} Layout
 * @property {Element} element
 * @property {string} tag
 * @property {CSSStyleDeclaration} style
 * @property {DOMRect} box
 * @property {boolean} isExposed Its box is shown and not cut away. It may be transparent, as a styled checkbox is.
 * @property {Clips} inner For its children.
 * @property {Node[]} children
 */

const UNCLIPPED = { left: -Infinity, top: -Infinity, right: Infinity, bottom: Infinity };

/** @type {(element: Element) => boolean} Only its content is laid out, as with a slot. */
function isBoxless(element) {
    const parent = styleOf(element).display === 'contents' ? parentOf(element) : null;
    return parent !== null && isRendered(parent);
}

/** @type {(element: Element) => boolean} */
export const isRendered = (element) => element.checkVisibility() || isBoxless(element);

/** @type {(element: Element) => boolean} */
export const isShown = (element) =>
    element.checkVisibility({ visibilityProperty: true }) ||
    (isBoxless(element) && styleOf(element).visibility === 'visible');

/** @type {(element: Element) => boolean} */
export const isVisible = (element) => element.checkVisibility({ visibilityProperty: true }) && hasSize(element);

/** @type {(element: Element) => boolean} */
export const isOpaque = (element) => element.checkVisibility({ visibilityProperty: true, opacityProperty: true });

/** @type {(element: Element) => boolean} */
export function hasSize(element) {
    const { width, height } = element.getBoundingClientRect();
    return width > 0 && height > 0;
}

/** @type {(element: Element) => boolean} Nobody can scroll to what is left of the page or above it. */
export function isOnPage(element) {
    const { right, bottom } = element.getBoundingClientRect();
    const { scrollX, scrollY } = windowOf(element);
    return right + scrollX >= 0 && bottom + scrollY >= 0;
}

/** @type {(node: Node) => Rect} */
export const viewportOf = (node) => ({
    left: 0,
    top: 0,
    right: windowOf(node).innerWidth,
    bottom: windowOf(node).innerHeight,
});

/** @type {(a: Rect, b: Rect) => Rect} */
export const intersection = (a, b) => ({
    left: Math.max(a.left, b.left),
    top: Math.max(a.top, b.top),
    right: Math.min(a.right, b.right),
    bottom: Math.min(a.bottom, b.bottom),
});

/** @type {(rect: Rect) => boolean} One pixel is how text for screen readers is hidden. */
export const hasRoom = ({ left, top, right, bottom }) => right - left > 1 && bottom - top > 1;

/** @type {Range | undefined} Each new range would slow down every later change to the document. */
let textRange;

/** @param {Text} text */
export function linesOf(text) {
    textRange ??= new Range();
    textRange.selectNodeContents(text);
    return [...textRange.getClientRects()];
}

/** @type {(page: Document) => Clips} */
function clipsOfPage(page) {
    const { scrollX, scrollY } = windowOf(page);
    const flow = { left: -scrollX, top: -scrollY, right: page.documentElement.scrollWidth - scrollX, bottom: Infinity };
    return { flow, absolute: flow, fixed: viewportOf(page) };
}

/**
 * @param {Element} element
 * @param {Clips} clips
 * @param {RegExp} scrolling The values of `overflow` with which all that is in a box can be brought into view.
 * @returns {Layout | null}
 */
function layoutOf(element, clips, scrolling) {
    const tag = tagOf(element);
    if (isSkipped(element, tag) || !isRendered(element)) return null;
    const style = styleOf(element);
    const { position, overflow } = style;
    const clip = position === 'fixed' || position === 'absolute' ? clips[position] : clips.flow;
    const box = element.getBoundingClientRect();
    const isExposed = style.visibility === 'visible' && hasRoom(intersection(box, clip));
    const cuts =
        overflow !== 'visible' && tag !== 'html' && tag !== 'body' && !/^(inline|contents)$/.test(style.display);
    const flow = !cuts ? clip : isExposed && scrolling.test(overflow) ? UNCLIPPED : intersection(box, clip);
    const inner = { flow, absolute: position === 'static' ? clips.absolute : flow, fixed: clips.fixed };
    const children = tag === 'svg' && !element.querySelector('text') ? [] : childrenOf(element);
    return { element, tag, style, box, isExposed, inner, children };
}

/**
 * Calls `enter` for each element of the page that is rendered and not inside a transparent one, wherever the page is
 * scrolled to. `enter` returns false to leave out the element's children, or a function to call after them.
 * @type {(enter: (layout: Layout) => boolean | (() => void), page?: Document) => void}
 */
export function walkInSight(enter, page = document) {
    /** @type {(element: Element, clips: Clips) => void} */
    const visit = (element, clips) => {
        const layout = layoutOf(element, clips, /auto|scroll/);
        const leave = layout !== null && enter(layout);
        if (layout === null || leave === false) return;
        if (layout.style.opacity !== '0')
            for (const child of layout.children) if (isElement(child)) visit(child, layout.inner);
        if (leave !== true) leave();
    };
    shieldForms(page);
    visit(page.documentElement, clipsOfPage(page));
}

/**
 * What overflows a box that has room counts, since a script may scroll it, as in a carousel.
 * @type {(element: Element) => boolean}
 */
export function isInSight(element) {
    /** @type {(each: Element, clips?: Clips) => Layout | null} */
    const opaqueLayout = (each, clips) => {
        const layout = clips ? layoutOf(each, clips, /auto|scroll|hidden|clip/) : null;
        return layout?.style.opacity === '0' ? null : layout;
    };
    /** @type {(each: Element | null) => Clips | undefined} */
    const clipsIn = (each) =>
        each ? opaqueLayout(each, clipsIn(parentOf(each)))?.inner : clipsOfPage(element.ownerDocument);
    /** @type {(each: Element, clips?: Clips) => boolean} */
    const shows = (each, clips) => {
        const layout = opaqueLayout(each, clips);
        if (!layout || layout.isExposed) return layout !== null;
        const showsText = (/** @type {Text} */ text) =>
            isShown(each) && linesOf(text).some((line) => hasRoom(intersection(line, layout.inner.flow)));
        return layout.children.some((child) =>
            isElement(child) ? shows(child, layout.inner) : isText(child) && showsText(child),
        );
    };
    return shows(element, clipsIn(parentOf(element)));
}

/**
 * Whether `test` holds for `root` or for a shown element in it. `test` returns null to leave out an element's children.
 * @type {(root: Element, test: (element: Element, tag: string) => boolean | null) => boolean}
 */
export function someShown(root, test) {
    const tag = tagOf(root);
    const result = isSkipped(root, tag) || !isShown(root) ? null : test(root, tag);
    return result !== null && (result || childrenOf(root).some((child) => isElement(child) && someShown(child, test)));
}

/** @type {(element: Element) => boolean} Whether it takes itself and its content away from screen readers. */
export const isAriaHidden = (element) =>
    attribute(element, 'aria-hidden')?.toLowerCase() === 'true' || attribute(element, 'inert') !== null;

/** @type {(element: Element) => boolean} Whether a screen reader gets it. */
export const isAccessible = (element) => isShown(element) && !closestOf(element, isAriaHidden);
