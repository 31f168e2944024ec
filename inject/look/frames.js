// Describes an own frame as a box that scrolls, so that the rules need not know about frames. As a window does, it
// takes its overflow and its background from the <html> or the <body> in it.
import { TRANSPARENT, hasBackground } from '../collector/drawn.js';
import { frameAround, ownDocumentIn, styleOf } from '../element.js';
/** @import { Drawn } from './elements.js' */
/** @import { StyleTable } from './styles.js' */

const DARK_CANVAS = 'rgb(18, 18, 18)';

/** @type {(page: Document) => Element} */
const overflowSource = ({ documentElement, body }) =>
    body && styleOf(documentElement).overflow === 'visible' ? body : documentElement;

/** @type {(page: Document) => Record<string, string>} Nothing where the page around it shows through. */
function canvasOf(page) {
    const styles = [page.documentElement, page.body ?? page.documentElement].map((element) => styleOf(element));
    const { backgroundColor = TRANSPARENT, backgroundImage = 'none' } = styles.find(hasBackground) ?? {};
    const scheme = `${styles[0].colorScheme} ${page.querySelector('meta[name=color-scheme i]')?.getAttribute('content')}`;
    const isDark = scheme.includes('dark') && !scheme.includes('light');
    if (!isDark && backgroundColor === TRANSPARENT && backgroundImage === 'none') return {};
    const colour = isDark && backgroundColor === TRANSPARENT ? DARK_CANVAS : backgroundColor;
    return { 'background-color': colour, 'background-image': backgroundImage };
}

/** @type {(frame: Element, page: Document) => Record<string, string>} */
function overflowOf(frame, page) {
    const { overflowX, overflowY } = styleOf(overflowSource(page));
    const isLocked = /^(no|off|noscroll)$/i.test(frame.getAttribute('scrolling') ?? '');
    const asBox = (/** @type {string} */ value) => (isLocked || /hidden|clip/.test(value) ? 'hidden' : 'auto');
    return { 'overflow-x': asBox(overflowX), 'overflow-y': asBox(overflowY) };
}

/** @type {(element: Element) => Element} What is scrolled to move its content. */
export const scrollerOf = (element) => ownDocumentIn(element)?.scrollingElement ?? element;

/** @type {(element: Element, drawn: Drawn, styles: StyleTable) => void} Changes nothing but for a frame, its <html> and its <body>. */
export function restyleForFrame(element, drawn, styles) {
    const page = ownDocumentIn(element);
    const isSource =
        /^(html|body)$/.test(drawn.tag) && frameAround(element) && element === overflowSource(element.ownerDocument);
    if (drawn.style === undefined || (!page && !isSource)) return;
    const changes = page
        ? { ...overflowOf(element, page), ...canvasOf(page) }
        : { 'overflow-x': 'visible', 'overflow-y': 'visible' };
    drawn.style = styles.addChanged(drawn.style, changes);
}
