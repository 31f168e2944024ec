// Whether a visitor sees anything at all, or only a header, navigation and footer around an empty content area.
import { elementAt, pointsIn } from '../element/hit.js';
import { controlsOfKind } from '../element/role.js';
import { DRAWING_TAGS, UNDRAWN, isWithin, ownTexts, tidy } from '../element/tree.js';
import { hasSize, isConcealed, isOnPage, isShown, someShown } from '../element/visibility.js';
import { part, pattern } from '../words.js';
import { cookie } from '../../model/words.json';

export const TRANSPARENT = 'rgba(0, 0, 0, 0)';
const MAX_COVER_CANDIDATES = 60;
const MIN_LARGE_PIXELS = 60000;

/** @type {(style: CSSStyleDeclaration) => boolean} */
export const hasBackground = (style) => style.backgroundColor !== TRANSPARENT || style.backgroundImage !== 'none';

/** @type {(element: Element) => boolean} As a picture, it is enough to be the content of a page. */
export const isLarge = (element) => element.clientWidth * element.clientHeight >= MIN_LARGE_PIXELS;

/** @type {(cover: Element) => boolean} */
function liesOverText(cover) {
    let isOver = false;
    someShown(document.documentElement, (element) => {
        if (element === cover) return null;
        if (ownTexts(element).length === 0) return false;
        const box = element.getBoundingClientRect();
        const hit = box.width > 1 ? elementAt(pointsIn(box)[0]) : null;
        isOver = isWithin(hit, cover) && getComputedStyle(element).pointerEvents !== 'none';
        return hit !== null;
    });
    return isOver;
}

/** An opaque sheet over the whole page, as a preloader is; or undefined. */
export function findCover() {
    const candidates = [...document.querySelectorAll('body > div, body > section, body > * > div')];
    return candidates.slice(0, MAX_COVER_CANDIDATES).find((element) => {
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
function drawsItself(element, tag) {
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
        (ownTexts(element).length > 0 && hasTextColour && (style.display === 'contents' || isOnPage(element))) ||
        (style.backgroundImage.includes('url(') && hasSize(element))
    );
}

export const isDrawn = () => someShown(findCover() ?? document.documentElement, drawsItself);

export const AROUND_CONTENT =
    'aside, footer, #footer, .footer, nav, [role=banner], [role=complementary], [role=contentinfo], [role=navigation], header:not(main *, article *)';
const MAX_STRAY_CHARS = 300;
const MAX_HEADER_SHARE = 0.4;
// A few painted boxes are an empty card. This many are a board, a chart or a drawing.
const MIN_PAINTED_BOXES = 4;
const PAGE_FOOTER = 'footer, #footer, .footer, [role=contentinfo]';
const DIALOG_FIELD_OR_TITLE = 'dialog, [role$=dialog], input, select, textarea, h1';

/** @type {(element: Element) => boolean} */
function isPainted(element) {
    const style = getComputedStyle(element);
    return (hasBackground(style) || style.borderTopWidth !== '0px') && hasSize(element);
}

/**
 * An empty editor, generated text, or a component whose closed shadow root cannot be read.
 * @type {(element: Element, tag: string) => boolean}
 */
const mayShowUnreadContent = (element, tag) =>
    hasSize(element) &&
    (element.matches(controlsOfKind('editor')) ||
        (tag.includes('-') && !element.shadowRoot && element.matches(':defined')) ||
        ['::before', '::after'].some((part) => /^"\s*[^\s"]/.test(getComputedStyle(element, part).content)));

const COOKIE = pattern(() => part(cookie));

/** @type {(element: Element) => boolean} */
export const isConsentBanner = (element) =>
    /fixed|sticky/.test(getComputedStyle(element).position) &&
    COOKIE.test(element.textContent ?? '') &&
    !element.querySelector('nav, main');

/**
 * A landing page may be nothing but its header.
 * @type {(element: Element) => boolean}
 */
const isHero = (element) =>
    element.matches('header, [role=banner]') &&
    element.clientHeight > MAX_HEADER_SHARE * innerHeight &&
    element.clientWidth > innerWidth / 2;

/**
 * What is drawn around `areas`, in the document's order; or null if the page has content. Without an area, all that
 * is not a header, navigation, sidebar or footer is content.
 * @type {(areas: Element[]) => Element[] | null}
 */
function findSurroundings(areas) {
    /** @type {Element[]} */
    const parts = [];
    let paintedBoxes = 0;
    let strayChars = 0;
    const hasContent = someShown(document.documentElement, (element, tag) => {
        const draws = drawsItself(element, tag);
        if (draws === null) return null;
        const isWrapper = tag === 'html' || tag === 'body' || areas.some((area) => isWithin(area, element));
        if (isWrapper) return draws && ownTexts(element).length > 0;
        const isInside = areas.some((area) => isWithin(element, area));
        if (!isInside && element.matches(AROUND_CONTENT)) {
            if (someShown(element, drawsItself)) parts.push(element);
            return isHero(element) || null;
        }
        if (!isInside && isConsentBanner(element)) return null;
        const isBoard = () => isPainted(element) && ++paintedBoxes >= MIN_PAINTED_BOXES;
        if (isInside || areas.length === 0) return draws || mayShowUnreadContent(element, tag) || isBoard();
        // A header or a footer may be made of divs, but a map or a dialog beside the area is what the page is for.
        if (element.matches(DIALOG_FIELD_OR_TITLE) && hasSize(element)) return true;
        if (!draws) return false;
        parts.push(element);
        if (ownTexts(element).length === 0) return isLarge(element);
        strayChars += element.closest('a') ? 0 : tidy(element.textContent).length;
        return strayChars > MAX_STRAY_CHARS;
    });
    return hasContent ? null : parts;
}

/**
 * Where no element is marked as the content area, the one before the footer is.
 * @type {(parts: Element[]) => Element | null}
 */
function unmarkedArea(parts) {
    let area = parts.findLast((part) => part.matches(PAGE_FOOTER))?.previousElementSibling ?? null;
    while (area && UNDRAWN.has(area.localName)) area = area.previousElementSibling;
    return area && !parts.includes(area) ? area : null;
}

/**
 * `framed` is an empty content area with something drawn both before and after it, and `possible` any other.
 * @type {(chosen?: Element) => 'none' | 'possible' | 'framed'}
 */
export function readEmptyArea(chosen) {
    const areas = chosen ? [chosen] : [...document.querySelectorAll('main, [role=main]')];
    const parts = findSurroundings(areas);
    if (parts === null || parts.length === 0 || findCover()) return 'none';
    const area = areas[0] ?? unmarkedArea(parts);
    /** @type {(side: number) => boolean} */
    const hasPart = (side) => parts.some((part) => area && area.compareDocumentPosition(part) & side);
    const isFramed = hasPart(Node.DOCUMENT_POSITION_PRECEDING) && hasPart(Node.DOCUMENT_POSITION_FOLLOWING);
    return isFramed ? 'framed' : 'possible';
}
