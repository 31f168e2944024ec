// Whether a visitor sees anything at all.
import { elementAt, pointsIn } from '../element/hit.js';
import { childrenOf, isWithin } from '../element/tree.js';
import { hasSize, isOnPage, isShown, someShown } from '../element/visibility.js';

export const DRAWING_TAGS = new Set(
    'audio button canvas embed frame iframe img input object select svg textarea video'.split(' '),
);
const MAX_COVER_CANDIDATES = 60;
const MAX_COLLAPSED_PIXELS = 100;
const CLIPPED_AWAY = /^(inset\((50|100)%\)|inset\(.*\b100%|circle\(0(px|%)?[ )])/;

/**
 * Whether its style hides a laid-out element and all within it. One that is fading in, or waits to be scrolled to, is not.
 * @type {(element: Element, style: CSSStyleDeclaration) => boolean}
 */
export function isVeiled(element, style) {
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
    // Padding that is far larger gives a video its proportions.
    const padding = Math.min(parseFloat(style.paddingTop) + parseFloat(style.paddingBottom), MAX_COLLAPSED_PIXELS);
    if (element.clientHeight > padding + 1) return false;
    const escapes = style.position === 'static' ? /fixed|absolute/ : /fixed/;
    return !someShown(element, (inner) => inner !== element && escapes.test(getComputedStyle(inner).position));
}

/**
 * Null if nothing within it can be seen either. Text for screen readers alone does not count.
 * @type {(element: Element, tag: string) => boolean | null}
 */
export function drawsItself(element, tag) {
    const style = getComputedStyle(element);
    const box = element.getBoundingClientRect();
    const isRoot = tag === 'html' || tag === 'body';
    const isSpeck = !isRoot && box.width <= 1 && box.height <= 1 && style.overflow !== 'visible';
    if (isSpeck || isVeiled(element, style)) return null;
    if (DRAWING_TAGS.has(tag)) return hasSize(element) || null;
    if (!isRoot && isCollapsed(element, style)) return null;
    const hasInk =
        style.fontSize !== '0px' &&
        (style.color !== 'rgba(0, 0, 0, 0)' ||
            style.backgroundClip === 'text' ||
            style.textShadow !== 'none' ||
            style.webkitTextStrokeWidth !== '0px');
    return (
        (hasOwnText(element) && hasInk && (style.display === 'contents' || isOnPage(element))) ||
        (style.backgroundImage.includes('url(') && hasSize(element))
    );
}

export const isDrawn = () => someShown(findCover() ?? document.documentElement, drawsItself);
