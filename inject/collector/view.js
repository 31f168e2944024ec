// Reads a page that shows little, which may be a spinner or an error message: its few lines, its signs of loading,
// and the request after which it drew them.
import { controlsOfKind } from '../element/role.js';
import { DRAWING_TAGS, INLINE, childrenOf, isSkipped, tidy } from '../element/tree.js';
import { hasSize, isEndless, isShown, isStyledAway, targetOf } from '../element/visibility.js';
import { part, pattern, word } from '../words.js';
import { askHook } from './ask_hook.js';
import { AROUND_CONTENT, findCover, isLarge } from './drawn.js';
import { TEXTLESS } from './scan.js';
import { aboutLoading, loading } from '../../model/words.json';

/**
 * @typedef {{text: string, node: Node, kind: 'prose' | 'heading' | 'control'}} Line
 * @typedef {object} View The content area without the page's header, navigation and footer.
 * @property {Element} root
 * @property {Line[]} lines
 * @property {number} prose Characters outside headings and controls.
 * @property {Element[]} fields
 * @property {number} controls
 * @property {Element[]} shapes What is laid out and is no control.
 * @property {boolean} full It has a large picture, much text or a manual's heading, at which reading stopped.
 */

const VIEW_PROSE_CHARS = 600;
const VIEW_LINES = 60;
const VIEW_SHAPES = 400;
const VIEW_CONTROLS = `label, ${controlsOfKind('link', 'button', 'opener')}`;
const VIEW_FIELDS = controlsOfKind('field', 'editor');
const ONLY_LOADING = pattern(() => `^\\P{L}*(${part(loading)}\\P{L}*)+$`);
const SAYS_LOADING = pattern(() => word(loading));
const ABOUT_LOADING = pattern(() => word(aboutLoading));
const ENDS_IN_DOTS = /(…|\. ?\. ?\.)$/;
export const MARKED_BUSY = '[aria-busy=true], [role=progressbar]:not([aria-valuenow]), progress:not([value])';
// A whole word, so that an uploader is no loader.
export const BUSY_NAME =
    /((?<![a-zA-Z])(spin|spinner|skeleton|shimmer|loading|(pre)?loader)|Spinner|Skeleton|Loading|Loader)(?![a-z])/;

/** @type {(heading: Element) => boolean} */
function hasPermalink(heading) {
    const id = heading.querySelector('a[href^="#"]')?.getAttribute('href')?.slice(1);
    return Boolean(id) && (id === heading.id || id === heading.parentElement?.id);
}

/** @type {(area?: Element) => View} */
export function readView(area) {
    const main = [...document.querySelectorAll('main, [role=main]')].find(isShown);
    const root = findCover() ?? area ?? main ?? document.body ?? document.documentElement;
    /** @type {View} */
    const view = { root, lines: [], prose: 0, fields: [], controls: 0, shapes: [], full: false };
    /** @type {Line | null} */
    let open = null;

    /** @type {(node: Text, kind: Line['kind']) => void} */
    const addText = (node, kind) => {
        const text = node.data.replace(/[\s\u200b\u200c]+/g, ' ');
        if (!open && text.trim()) view.lines.push((open = { text: '', node, kind }));
        if (!open) return;
        open.text += text;
        if (kind === 'prose') view.prose += text.trim().length;
        view.full = view.prose > VIEW_PROSE_CHARS || view.lines.length > VIEW_LINES;
    };

    /** @type {(element: Element, outer: Line['kind']) => void} */
    const visit = (element, outer) => {
        const tag = element.localName;
        if (isSkipped(element, tag) || !isShown(element) || element.matches(AROUND_CONTENT)) return;
        if (element !== root && isStyledAway(element, getComputedStyle(element))) return;
        const isControl = outer !== 'control' && element.matches(VIEW_CONTROLS);
        const kind = isControl ? 'control' : outer === 'prose' && /^h[1-6]$/.test(tag) ? 'heading' : outer;
        if (isControl) view.controls += tag === 'label' ? 0 : 1;
        else if (element.matches(VIEW_FIELDS)) view.fields.push(element);
        else if (kind !== 'control' && view.shapes.length < VIEW_SHAPES) view.shapes.push(element);
        // An error view may have an illustration, but nothing that plays or is drawn on.
        if (DRAWING_TAGS.has(tag) && tag !== 'svg' && isLarge(element)) view.full = true;
        if (kind === 'heading' && hasPermalink(element)) view.full = true;
        if (!INLINE.has(tag)) open = null;
        for (const child of TEXTLESS.has(tag) ? [] : childrenOf(element)) {
            if (view.full) break;
            if (child instanceof Element) visit(child, kind);
            else if (child instanceof Text) addText(child, kind);
        }
        if (!INLINE.has(tag)) open = null;
    };

    visit(root, 'prose');
    for (const line of view.lines) line.text = tidy(line.text, VIEW_PROSE_CHARS);
    return view;
}

/** @type {(line: Line) => boolean} */
const isProse = ({ kind }) => kind === 'prose';

/** @type {(view: View) => Line[]} */
export const linesToRead = (view) => view.lines.filter(({ kind }) => kind !== 'control');

/** @type {(node: Node) => number} When a script drew it, by performance.now(); 0 if the parser did. */
const drawnAt = (node) => askHook('drawn', node) ?? 0;

/** The page's requests for data and code, by the time of their answers. Another origin tells only when its answer ended. */
const answeredRequests = () =>
    /** @type {PerformanceResourceTiming[]} */ (performance.getEntriesByType('resource'))
        .filter(({ initiatorType }) => /^(fetch|xmlhttprequest|script)$/.test(initiatorType))
        .map(({ name, initiatorType, responseStart, responseEnd }) => ({
            url: name.split('#')[0],
            isData: initiatorType !== 'script',
            at: responseStart || responseEnd - 5,
        }))
        .sort((a, b) => a.at - b.at);

/**
 * The last request to be answered before the view was drawn, unless the view had something to read or use before that.
 * @type {(view: View) => string | undefined}
 */
export function requestAnsweredBy(view) {
    const MAX_EARLIER_CHARS = 20;
    const MAX_FOOTER_CHARS = 60;
    const MAX_DELAY_MS = 1500;
    const requests = answeredRequests();
    if (view.full || requests.length === 0 || linesToRead(view).length === 0) return undefined;
    const lines = linesToRead(view).map((line) => ({ ...line, at: drawnAt(line.node) }));
    const lastDrawnAt = Math.max(0, ...lines.map(({ at }) => at));
    const request = requests.findLast(({ at }) => at <= lastDrawnAt);
    if (!request || lastDrawnAt - request.at > MAX_DELAY_MS) return undefined;
    const earlier = lines.filter(({ at }) => at < request.at);
    // An app made of divs has no <footer> to leave out. A few older words below the message are taken for one.
    const endsInFooter = view.root === document.body && earlier[0] !== lines[0] && earlier.every(isProse);
    const prose = earlier.filter(isProse).map(({ text }) => text);
    const hadText = prose.join('').length > (endsInFooter ? MAX_FOOTER_CHARS : MAX_EARLIER_CHARS);
    const gainedField = view.fields.some((field) => drawnAt(field) >= request.at);
    return hadText || gainedField ? undefined : request.url;
}

/** @type {(element: Element) => boolean} */
function isNamedBusy(element) {
    const name = `${element.getAttribute('class')} ${element.getAttribute('id')} ${element.getAttribute('src')?.split('/').pop()} ${element.localName}`;
    if (element.matches(MARKED_BUSY)) return true;
    if (!BUSY_NAME.test(name) || element.matches('body, h1, h2, h3, :has(h1, h2, h3)')) return false;
    // An element named "loading" often stays, to hold what was loaded.
    const text = tidy(element.textContent);
    return text === '' || ENDS_IN_DOTS.test(text) || SAYS_LOADING.test(text);
}

/** @type {(view: View) => boolean} */
function hasEndlessMotion({ root, shapes }) {
    const moving = root.getAnimations({ subtree: true }).filter(isEndless).map(targetOf);
    const isPlain = (/** @type {Element} */ shape) => shape.localName !== 'img' && !shape.textContent?.trim();
    const isAnimatedSvg = (/** @type {Element} */ shape) => shape.matches('svg:has([repeatCount=indefinite])');
    return shapes.some((shape) => (moving.includes(shape) && isPlain(shape)) || isAnimatedSvg(shape));
}

/**
 * Whether it shows a spinner, a skeleton or a word for loading, and at most a heading beside that.
 * @type {(view: View) => boolean}
 */
export function isLoadingView(view) {
    const MAX_LINE_CHARS = 80;
    const MAX_CAPTION_CHARS = 24;
    if (view.full || view.fields.length > 0 || view.controls > 2) return false;
    const lines = linesToRead(view);
    const saysToWait = (/** @type {string} */ text) =>
        ONLY_LOADING.test(text) || (ENDS_IN_DOTS.test(text) && SAYS_LOADING.test(text));
    const waits = lines.filter(({ text }) => text.length <= MAX_LINE_CHARS && saysToWait(text));
    const rest = lines.filter((line) => !waits.includes(line));
    const prose = rest.filter(isProse);
    const headings = rest.length - prose.length;
    const caption = prose.map(({ text }) => text).join(' ');
    const endsInDots = ENDS_IN_DOTS.test(caption) && caption.length <= MAX_LINE_CHARS;
    if (headings > 2 || (caption.length > MAX_CAPTION_CHARS && !endsInDots)) return false;
    const hasScripts = document.scripts.length > 0;
    if (waits.some(({ kind, text }) => kind === 'prose' || ENDS_IN_DOTS.test(text)))
        return hasScripts || headings === 0;
    if (rest.some(({ kind, text }) => kind === 'heading' && ABOUT_LOADING.test(text))) return false;
    const sign = view.shapes.find((shape) => isNamedBusy(shape) && hasSize(shape));
    // If text was drawn after the spinner, loading has ended and the spinner was left behind.
    if (sign && !endsInDots && prose.some(({ node }) => drawnAt(node) > drawnAt(sign))) return false;
    if (sign) return hasScripts || rest.length === 0;

    // Weaker signs count only on a page that asked for data, or has nothing else.
    const answer = answeredRequests().findLast(({ isData, url }) => isData && url.startsWith(location.origin));
    if (endsInDots && answer && headings === 0 && drawnAt(prose[0].node) < answer.at) return true;
    const isBare =
        view.controls === 0 && (prose.length === 0 || endsInDots) && (headings === 0 || answer !== undefined);
    return hasScripts && isBare && hasEndlessMotion(view);
}
