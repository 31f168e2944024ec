// Whether a visitor sees anything at all.
import { elementAt, pointsIn } from '../element/hit.js';
import { childrenOf, isWithin } from '../element/tree.js';
import { hasSize, isOnPage, isShown, someShown } from '../element/visibility.js';

export const DRAWING_TAGS = new Set(
    'audio button canvas embed frame iframe img input object select svg textarea video'.split(' '),
);
export const TRANSPARENT = 'rgba(0, 0, 0, 0)';
const MAX_COVER_CANDIDATES = 60;
const MAX_COLLAPSED_PIXELS = 100;
const CLIPPED_AWAY = /^(inset\((50|100)%\)|inset\(.*\b100%|circle\(0(px|%)?[ )])/;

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
    if (!hides || element.getBoundingClientRect().top + scrollY >= innerHeight) return false;
    return !element
        .getAnimations()
        .some(
            (animation) => animation.playState === 'running' && animation.effect?.getTiming().iterations !== Infinity,
        );
}

/** @type {(element: Element) => boolean} */
export const hasOwnText = (element) =>
    childrenOf(element).some((child) => child instanceof Text && /\S/.test(child.data));

/** @type {(style: CSSStyleDeclaration) => boolean} */
export const hasBackground = (style) => style.backgroundColor !== TRANSPARENT || style.backgroundImage !== 'none';

/** @type {(cover: Element) => boolean} */
function liesOverText(cover) {
    let isOver = false;
    someShown(document.documentElement, (element) => {
        if (element === cover) return null;
        if (!hasOwnText(element)) return false;
        const box = element.getBoundingClientRect();
        const hit = box.width > 1 ? elementAt(pointsIn(box)[0]) : null;
        isOver = isWithin(hit, cover) && getComputedStyle(element).pointerEvents !== 'none';
        return hit !== null;
    });
    return isOver;
}

/** An opaque sheet over the whole page, as a preloader is; or undefined. */
export function findCover() {
    const candidates = [...document.querySelectorAll('body > div, body > section, body > * > div')].slice(
        0,
        MAX_COVER_CANDIDATES,
    );
    return candidates.find((element) => {
        const style = getComputedStyle(element);
        if (style.position !== 'fixed' || style.opacity !== '1' || !style.backgroundColor.startsWith('rgb('))
            return false;
        const { left, top, width, height } = element.getBoundingClientRect();
        const fills = Math.abs(left) + Math.abs(top) < 2 && width >= 0.95 * innerWidth && height >= 0.95 * innerHeight;
        return fills && isShown(element) && element.getAnimations().length === 0 && liesOverText(element);
    });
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
    return !someShown(element, (inner) => inner !== element && escapes.test(getComputedStyle(inner).position));
}

/**
 * Whether it shows text, a picture or a control of its own. Null if nothing within it can be seen either.
 * @type {(element: Element, tag: string) => boolean | null}
 */
export function drawsItself(element, tag) {
    const style = getComputedStyle(element);
    const box = element.getBoundingClientRect();
    const isRoot = tag === 'html' || tag === 'body';
    const isForScreenReaders = !isRoot && box.width <= 1 && box.height <= 1 && style.overflow !== 'visible';
    if (isForScreenReaders || isStyledAway(element, style)) return null;
    if (DRAWING_TAGS.has(tag)) return hasSize(element) || null;
    if (!isRoot && isCollapsed(element, style)) return null;
    const hasTextColour =
        style.fontSize !== '0px' &&
        (style.color !== TRANSPARENT ||
            style.backgroundClip === 'text' ||
            style.textShadow !== 'none' ||
            style.webkitTextStrokeWidth !== '0px');
    return (
        (hasOwnText(element) && hasTextColour && (style.display === 'contents' || isOnPage(element))) ||
        (style.backgroundImage.includes('url(') && hasSize(element))
    );
}

export const isDrawn = () => someShown(findCover() ?? document.documentElement, drawsItself);
