// Whether a visitor sees anything at all.
import { elementAt, pointsIn } from '../element/hit.js';
import { DRAWING_TAGS, isWithin, ownTexts } from '../element/tree.js';
import { hasSize, isConcealed, isOnPage, isShown, someShown } from '../element/visibility.js';

export const TRANSPARENT = 'rgba(0, 0, 0, 0)';
const MAX_COVER_CANDIDATES = 60;

/** @type {(element: Element) => boolean} */
export const hasOwnText = (element) => ownTexts(element).length > 0;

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
 * Whether it shows text, a picture or a control of its own. Null if nothing within it can be seen either.
 * @type {(element: Element, tag: string) => boolean | null}
 */
export function drawsItself(element, tag) {
    const style = getComputedStyle(element);
    if (isConcealed(element, style)) return null;
    if (DRAWING_TAGS.has(tag)) return hasSize(element) || null;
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
