// Whether a page shows only its header, navigation and footer, around a content area with nothing in it.
import { controlsOfKind } from '../element/role.js';
import { UNDRAWN, isWithin, tagOf } from '../element/tree.js';
import { hasSize, someShown } from '../element/visibility.js';
import { tidy } from '../text.js';
import { part, pattern } from '../words.js';
import { drawsItself, findCover, hasBackground, hasOwnText } from './drawn.js';
import { AROUND_CONTENT, VIEW_PICTURE_PIXELS } from './view.js';
import { cookie } from '../../model/words.json';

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
        if (isWrapper) return draws && hasOwnText(element);
        const isInside = areas.some((area) => isWithin(element, area));
        if (!isInside && element.matches(AROUND_CONTENT)) {
            if (someShown(element, drawsItself)) parts.push(element);
            return isHero(element) || null;
        }
        if (!isInside && isConsentBanner(element)) return null;
        if (isInside || areas.length === 0)
            return (
                draws ||
                mayShowUnreadContent(element, tag) ||
                (isPainted(element) && ++paintedBoxes >= MIN_PAINTED_BOXES)
            );
        // A header or a footer may be made of divs, but a map or a dialog beside the area is what the page is for.
        if (element.matches(DIALOG_FIELD_OR_TITLE) && hasSize(element)) return true;
        if (!draws) return false;
        parts.push(element);
        if (!hasOwnText(element)) return element.clientWidth * element.clientHeight >= VIEW_PICTURE_PIXELS;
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
    while (area && UNDRAWN.has(tagOf(area))) area = area.previousElementSibling;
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
