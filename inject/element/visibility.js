// Whether an element can be seen, in five degrees:
//
//   isRendered   It takes part in the layout: there is no `display: none` on it or around it.
//   isShown      Rendered, and not `visibility: hidden`. A screen reader gets this much.
//   isVisible    Shown, and it has a size, so it can take a click. This is Playwright's "visible".
//   isOpaque     Shown, and neither it nor anything around it is transparent.
//   isPresented  It or its content is opaque, has a size, and is in no box that is folded shut. It may be one pixel
//                large or off the page, as a message for screen readers is.
//
// Of a whole page, `walkInSight` gives what the eye can reach, and `isConcealed` where a search for that may stop.
import { shieldForms } from './forms.js';
import { marksWithin, withoutRepeatedMarks } from './marks.js';
import { linesOf, rectOf, viewportOf } from './place.js';
import {
    DRAWING_TAGS,
    childrenOf,
    closestOf,
    frameAround,
    isElement,
    isSkipped,
    ownDocumentIn,
    ownTexts,
    parentOf,
    styleOf,
    windowOf,
} from './tree.js';

/**
 * @typedef {{left: number, top: number, right: number, bottom: number}} Rect In the page's window.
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
const MAX_COLLAPSED_PIXELS = 100;
const CLIPPED_AWAY = /^(inset\((50|100)%\)|inset\(.*\b100%|circle\(0(px|%)?[ )])/;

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
export function isOpaque(element) {
    const frame = frameAround(element);
    return element.checkVisibility({ visibilityProperty: true, opacityProperty: true }) && (!frame || isOpaque(frame));
}

/** @type {(element: Element) => boolean} */
export function hasSize(element) {
    const { width, height } = element.getBoundingClientRect();
    return width > 0 && height > 0;
}

/** @type {(element: Element) => boolean} Nobody can scroll to what is left of the page or above it. */
export function isOnPage(element) {
    const { left, top, right, bottom } = element.getBoundingClientRect();
    const { scrollX, scrollY } = windowOf(element);
    return (left >= -scrollX || right > -scrollX) && (top >= -scrollY || bottom > -scrollY);
}

/** @type {(a: Rect, b: Rect) => Rect} */
export const intersection = (a, b) => ({
    left: Math.max(a.left, b.left),
    top: Math.max(a.top, b.top),
    right: Math.min(a.right, b.right),
    bottom: Math.min(a.bottom, b.bottom),
});

/** @type {(rect: Rect) => boolean} One pixel is how text for screen readers is hidden. */
export const hasRoom = ({ left, top, right, bottom }) => right - left > 1 && bottom - top > 1;

/** @type {(page: Document) => Clips} */
function clipsOfPage(page) {
    const { scrollX, scrollY } = windowOf(page);
    const fixed = viewportOf(page);
    const [left, top] = [fixed.left - scrollX, fixed.top - scrollY];
    const flow = { left, top, right: left + page.documentElement.scrollWidth, bottom: Infinity };
    return { flow, absolute: flow, fixed };
}

/** @type {(element: Element, clips: Clips) => Layout | null} */
function layoutOf(element, clips) {
    const tag = element.localName;
    if (isSkipped(element, tag) || !isRendered(element)) return null;
    const style = styleOf(element);
    const { position, overflow } = style;
    const clip = position === 'fixed' || position === 'absolute' ? clips[position] : clips.flow;
    const box = rectOf(element);
    const isExposed = style.visibility === 'visible' && hasRoom(intersection(box, clip));
    const framed = isExposed ? ownDocumentIn(element, tag) : null;
    if (framed)
        return { element, tag, style, box, isExposed, inner: clipsOfPage(framed), children: childrenOf(element) };
    const cuts =
        overflow !== 'visible' && tag !== 'html' && tag !== 'body' && !/^(inline|contents)$/.test(style.display);
    const flow = !cuts ? clip : isExposed && /auto|scroll/.test(overflow) ? UNCLIPPED : intersection(box, clip);
    const inner = { flow, absolute: position === 'static' ? clips.absolute : flow, fixed: clips.fixed };
    const isLeaf = tag === 'svg' ? !element.querySelector('text') : tag === 'iframe' || tag === 'frame';
    const children = isLeaf ? [] : childrenOf(element);
    return { element, tag, style, box, isExposed, inner, children };
}

/**
 * Calls `enter` for each element of the page and its own frames that is rendered and not inside a transparent one, wherever the page is
 * scrolled to. `enter` returns false to leave out the element's children, or a function to call after them.
 * @type {(enter: (layout: Layout) => boolean | (() => void), page?: Document) => void}
 */
export function walkInSight(enter, page = document) {
    /** @type {(element: Element, clips: Clips, around: import('./marks.js').Marks) => void} */
    const visit = (element, clips, around) => {
        const layout = layoutOf(element, clips);
        const leave = layout !== null && enter(layout);
        if (layout === null || leave === false) return;
        const marks = marksWithin(layout.tag, around);
        const children = layout.children.filter(isElement);
        if (children.length > 0 && layout.style.opacity !== '0')
            for (const child of withoutRepeatedMarks(element, children, marks)) visit(child, layout.inner, marks);
        if (leave !== true) leave();
    };
    shieldForms(page);
    visit(page.documentElement, clipsOfPage(page), null);
}

/** @type {(element: Element) => boolean} */
const isShut = (element) =>
    styleOf(element).overflow !== 'visible' && styleOf(element).display !== 'contents' && !hasSize(element);

/** @type {(element: Element) => boolean} What is positioned may escape the box. */
function isInShutBox(element) {
    const parent = parentOf(element);
    if (!parent || parent.localName === 'body' || /fixed|absolute/.test(styleOf(element).position)) return false;
    return isShut(parent) || isInShutBox(parent);
}

/** @type {(element: Element) => boolean} A wrapper without a size, as around a dialog, is seen through what it holds. */
export function isPresented(element) {
    if (isShut(element) || (styleOf(element).display !== 'contents' && !isOpaque(element))) return false;
    if (hasSize(element)) return !isInShutBox(element);
    const hasText = ownTexts(element).some((text) => linesOf(text).some(({ width }) => width > 0));
    return (hasText && !isInShutBox(element)) || childrenOf(element).filter(isElement).some(isPresented);
}

/**
 * Whether `test` holds for `root` or for a shown element in it. `test` returns null to leave out an element's children.
 * @type {(root: Element, test: (element: Element, tag: string) => boolean | null) => boolean}
 */
export function someShown(root, test) {
    const tag = root.localName;
    const result = isSkipped(root, tag) || !isShown(root) ? null : test(root, tag);
    return result !== null && (result || childrenOf(root).some((child) => isElement(child) && someShown(child, test)));
}

/** @type {(animation: Animation) => boolean} */
export const isEndless = ({ effect }) => effect?.getTiming().iterations === Infinity;

/** @type {(animation: Animation) => Element | null} */
export const targetOf = ({ effect }) => /** @type {KeyframeEffect | null} */ (effect)?.target ?? null;

/**
 * Whether its style makes it and its content invisible for good. Fading in does not count, nor does being below the
 * window, where an element may be waiting to be scrolled to.
 * @type {(element: Element, style: CSSStyleDeclaration) => boolean}
 */
export function isStyledAway(element, style) {
    const hides =
        style.opacity === '0' ||
        style.filter.includes('opacity(0)') ||
        CLIPPED_AWAY.test(style.clipPath) ||
        style.transform.startsWith('matrix(0, 0, 0, 0,') ||
        style.scale === '0';
    const view = windowOf(element);
    if (!hides || element.getBoundingClientRect().top + view.scrollY >= view.innerHeight) return false;
    return !element.getAnimations().some((animation) => animation.playState === 'running' && !isEndless(animation));
}

/**
 * Whether it has no height, and cuts off all that is in it.
 * @type {(element: Element, style: CSSStyleDeclaration) => boolean}
 */
function isCollapsed(element, style) {
    if (style.overflowY === 'visible' || /^(inline|contents)$/.test(style.display)) return false;
    // A box of no height with a large padding is the old way to give a video its proportions, and does show it.
    const padding = Math.min(parseFloat(style.paddingTop) + parseFloat(style.paddingBottom), MAX_COLLAPSED_PIXELS);
    if (element.clientHeight > padding + 1) return false;
    const escapes = style.position === 'static' ? /fixed|absolute/ : /fixed/;
    return !someShown(element, (inner) => inner !== element && escapes.test(styleOf(inner).position));
}

/** @type {(element: Element, style?: CSSStyleDeclaration) => boolean} Whether it keeps itself and its content from the eye. */
export function isConcealed(element, style = styleOf(element)) {
    if (isStyledAway(element, style)) return true;
    if (/^(html|body)$/.test(element.localName)) return false;
    const { width, height } = element.getBoundingClientRect();
    const isForScreenReaders = width <= 1 && height <= 1 && style.overflow !== 'visible';
    return isForScreenReaders || (!DRAWING_TAGS.has(element.localName) && isCollapsed(element, style));
}

/** @type {(element: Element) => boolean} Whether it takes itself and its content away from screen readers. */
export const isAriaHidden = (element) =>
    element.getAttribute('aria-hidden')?.toLowerCase() === 'true' || element.getAttribute('inert') !== null;

/** @type {(element: Element) => boolean} Whether a screen reader gets it. */
export const isAccessible = (element) => isShown(element) && !closestOf(element, isAriaHidden);
