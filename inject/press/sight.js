// Walks over what a visitor can see of the page, wherever it is scrolled to.
import { UNDRAWN, childrenOf, isInjected, tagOf } from '../collector/dom.js';
import { shieldForms } from '../collector/forms.js';

/**
 * @typedef {{left: number, top: number, right: number, bottom: number}} Clip
 * @typedef {{element: Element, tag: string, style: CSSStyleDeclaration, box: DOMRect, inSight: boolean, children: Node[]}} Seen
 */

const UNCLIPPED = { left: -Infinity, top: -Infinity, right: Infinity, bottom: Infinity };

/** @type {(box: Clip, clip: Clip) => Clip} */
export const intersection = (box, clip) => ({
    left: Math.max(box.left, clip.left),
    top: Math.max(box.top, clip.top),
    right: Math.min(box.right, clip.right),
    bottom: Math.min(box.bottom, clip.bottom),
});

/** @type {(clip: Clip) => boolean} */
export const hasRoom = ({ left, top, right, bottom }) => right - left > 1 && bottom - top > 1;

/** @type {(seen: Seen, clip: Clip) => Clip} */
function clipWithin({ tag, style, box, inSight }, clip) {
    if (tag === 'html' || tag === 'body' || style.overflow === 'visible' || /^(inline|contents)$/.test(style.display))
        return clip;
    return inSight && /auto|scroll/.test(style.overflow) ? UNCLIPPED : intersection(box, clip);
}

/**
 * Calls `enter` for each element that is laid out and not inside a transparent one. It returns false to leave out the
 * element's children, or a function to call after them.
 * @type {(enter: (seen: Seen) => boolean | (() => void)) => void}
 */
export function walkInSight(enter) {
    const screen = { left: 0, top: 0, right: innerWidth, bottom: innerHeight };
    shieldForms();
    /** @type {(element: Element, flow: Clip, positioned: Clip) => void} */
    const visit = (element, flow, positioned) => {
        const tag = tagOf(element);
        if (UNDRAWN.has(tag) || isInjected(element, tag)) return;
        const style = getComputedStyle(element);
        if (style.display !== 'contents' && !element.checkVisibility()) return;
        const { position } = style;
        const clip = position === 'fixed' ? screen : position === 'absolute' ? positioned : flow;
        const box = element.getBoundingClientRect();
        const inSight = style.visibility === 'visible' && hasRoom(intersection(box, clip));
        const seen = {
            element,
            tag,
            style,
            box,
            inSight,
            children: tag === 'svg' && !element.querySelector('text') ? [] : childrenOf(element, tag),
        };
        const leave = enter(seen);
        if (leave === false) return;
        const inner = clipWithin(seen, clip);
        if (style.opacity !== '0')
            for (const child of seen.children)
                if (child instanceof Element) visit(child, inner, position === 'static' ? positioned : inner);
        if (leave !== true) leave();
    };
    const page = { ...UNCLIPPED, left: -scrollX, top: -scrollY, right: document.documentElement.scrollWidth - scrollX };
    visit(document.documentElement, page, page);
}
