// The tree as it is drawn: through open shadow roots, slots and the page's own frames, and without what a host or a dev
// server injects. All of element/ works on an element of any frame, so it takes the window and the document from that.
import { documentIn } from './forms.js';
import { joinRealms } from './realms.js';

export const UNDRAWN = new Set(['head', 'script', 'style', 'template', 'noscript']);

export const DRAWING_TAGS = new Set(
    'audio button canvas embed frame iframe img input object select svg textarea video'.split(' '),
);

/** These do not break a run of text. */
export const INLINE = new Set(
    (
        'a abbr b bdi bdo cite code data del dfn em font i ins kbd label mark q rp rt ruby s samp slot small span ' +
        'strong sub sup time tt u var wbr'
    ).split(' '),
);

const INJECTED_TAGS = new Set([
    'astro-dev-toolbar',
    'next-route-announcer',
    'nextjs-portal',
    'nuxt-devtools-frame',
    'vercel-live-feedback',
    'vite-error-overlay',
    'vite-plugin-checker-error-overlay',
]);
const INJECTED =
    '[data-netlify-deploy-id], iframe[title="Netlify Drawer"], #__vue-devtools-container__, #vue-inspector-container,' +
    '#nuxt-devtools-container, #svelte-announcer, #gatsby-announcer, #__bs_notify__, #__next-build-watcher';

/** @type {(element: Element) => string | null} */
export const hrefOf = (element) =>
    element.getAttribute('href') ?? element.getAttributeNS('http://www.w3.org/1999/xlink', 'href');

/** @type {(node: Node) => node is Element} */
export const isElement = (node) => node.nodeType === 1;

/** @type {(node: Node) => node is Text} */
export const isText = (node) => node.nodeType === 3 || node.nodeType === 4;

/** @type {(node: Node | null) => node is ShadowRoot} */
export const isShadowRoot = (node) => node?.nodeType === 11 && 'host' in node;

/** @type {<K extends keyof HTMLElementTagNameMap>(element: Element, tag: K) => element is HTMLElementTagNameMap[K]} */
export const isHtml = (element, tag) =>
    element.localName === tag && element.namespaceURI === 'http://www.w3.org/1999/xhtml';

/** @param {Node} node */
export const rootOf = (node) => /** @type {Document | ShadowRoot} */ (node.getRootNode());

/** @param {Node} node */
export const windowOf = (node) =>
    /** @type {typeof window} */ ((node.ownerDocument ?? /** @type {Document} */ (node)).defaultView ?? window);

/** @type {(element: Element, pseudo?: string) => CSSStyleDeclaration} */
export const styleOf = (element, pseudo) => windowOf(element).getComputedStyle(element, pseudo);

/** @type {(element: Element, tag?: string) => boolean} */
export const isInjected = (element, tag = element.localName) =>
    tag === 'div' || tag === 'iframe' ? element.matches(INJECTED) : INJECTED_TAGS.has(tag);

/** @type {(element: Element, tag: string) => boolean} Whether walks of the page pass over it. */
export const isSkipped = (element, tag) => UNDRAWN.has(tag) || isInjected(element, tag);

/** @type {Set<Element>} Those that a walk has met. The window does not list the frames in shadow roots. */
const metFrames = new Set();
/** @type {WeakSet<Document>} */
const enteredDocuments = new WeakSet();

/** @type {(frame: Element) => boolean} */
function isFrameShown(frame) {
    const { right, bottom } = frame.getBoundingClientRect();
    const { scrollX, scrollY } = windowOf(frame);
    // One in a box that has been scrolled is above the page too, but is not positioned there.
    const isPutAway = (right <= -scrollX || bottom <= -scrollY) && /absolute|fixed/.test(styleOf(frame).position);
    return (
        frame.checkVisibility({ visibilityProperty: true }) &&
        frame.clientWidth > 1 &&
        frame.clientHeight > 1 &&
        !isPutAway
    );
}

/**
 * Whether it is HTML that the site served, or that a `srcdoc` holds. What a script writes into an empty frame is mostly
 * an advertisement, a chat or an editor, and an error page is reported as a failed request.
 * @type {(inner: Document) => boolean}
 */
function isSitesDocument(inner) {
    if (inner.URL === 'about:srcdoc') return true;
    const [load] = /** @type {PerformanceNavigationTiming[]} */ (
        windowOf(inner).performance.getEntriesByType('navigation')
    );
    return inner.contentType.includes('html') && load?.name.startsWith('http') && load.responseStatus < 400;
}

/** @type {(element: Element, tag?: string) => Document | null} The document of a frame that is part of the page. */
export function ownDocumentIn(element, tag = element.localName) {
    if (tag !== 'iframe' && tag !== 'frame') return null;
    const inner = documentIn(element);
    if (inner) metFrames.add(element);
    if (!inner?.documentElement || !isFrameShown(element)) return null;
    if (enteredDocuments.has(inner)) return inner;
    if (!isSitesDocument(inner) || closestOf(element, isInjected)) return null;
    enteredDocuments.add(inner);
    joinRealms();
    // For browser/visit/frames.c, after which its errors and requests are the page's.
    Reflect.get(windowOf(inner), 'sitecheckOwnFrame')?.('');
    return inner;
}

/** @type {(node: Node) => Element | null} The frame that it is in, within the document that these scripts run in. */
export function frameAround(node) {
    const page = node.ownerDocument ?? /** @type {Document} */ (node);
    return page === document ? null : (page.defaultView?.frameElement ?? null);
}

/** The page's document, and then those of its own frames. */
export function ownDocuments() {
    const pages = [document];
    for (const frame of metFrames) if (!frame.isConnected) metFrames.delete(frame);
    for (const page of pages) {
        if (windowOf(page).length > 0) for (const frame of page.querySelectorAll('iframe, frame')) metFrames.add(frame);
        for (const frame of metFrames) {
            const inner = frame.ownerDocument === page && ownDocumentIn(frame);
            if (inner) pages.push(inner);
        }
    }
    return pages;
}

/** @type {(element: Element) => Node[]} */
export function childrenOf(element) {
    const tag = element.localName;
    const inner = ownDocumentIn(element, tag);
    if (inner) return [inner.documentElement];
    const assigned = tag === 'slot' && isHtml(element, tag) ? element.assignedNodes() : [];
    if (assigned.length > 0) return assigned;
    const children = [];
    for (let child = (element.shadowRoot ?? element).firstChild; child; child = child.nextSibling) children.push(child);
    return children;
}

/** @type {(node: Node) => node is Text} Text that is more than white space. */
export const isWording = (node) => isText(node) && /\S/.test(node.data);

/** @type {(element: Element) => Text[]} */
export const ownTexts = (element) => childrenOf(element).filter(isWording);

/** @type {(text: string | null | undefined, limit?: number) => string} With white space collapsed. */
export const tidy = (text, limit = 500) =>
    (text ?? '')
        .trimStart()
        .slice(0, limit * 4)
        .replace(/\s+/g, ' ')
        .trim()
        .slice(0, limit);

/** @type {(element: Element) => Element | null} */
export const parentOf = (element) =>
    element.assignedSlot ??
    element.parentElement ??
    (isShadowRoot(element.parentNode) ? element.parentNode.host : element.parentNode && frameAround(element));

/** @type {(element: Element | null, test: (element: Element) => unknown) => Element | null} */
export function closestOf(element, test) {
    while (element && !test(element)) element = parentOf(element);
    return element;
}

/** @type {(element: Element | null, holder: Element) => boolean} */
export const isWithin = (element, holder) => closestOf(element, (each) => each === holder) !== null;

/**
 * As querySelectorAll, but the matches in an open shadow root or an own frame follow its host.
 * @type {(scope: Document | ShadowRoot | Element, selector: string, found?: Element[]) => Element[]}
 */
export function queryAll(scope, selector, found = []) {
    if (isElement(scope) && scope.shadowRoot) queryAll(scope.shadowRoot, selector, found);
    const matches = [...scope.querySelectorAll(selector)].reverse();
    const comesBy = (/** @type {Element} */ match, /** @type {Element} */ host) =>
        match === host || match.compareDocumentPosition(host) & Node.DOCUMENT_POSITION_FOLLOWING;
    for (const { host, inner } of innerRootsIn(scope)) {
        for (let match; (match = matches.at(-1)) && comesBy(match, host); matches.pop()) found.push(match);
        queryAll(inner, selector, found);
    }
    for (const match of matches.reverse()) found.push(match);
    return found;
}

/** The shadow roots and own frames in a scope, but not those in them. Finding them takes a walk, and an action asks often. */
const innerRootsIn = keptForThisTurn((/** @type {Document | ShadowRoot | Element} */ scope) => {
    const roots = [];
    const walker = (scope.ownerDocument ?? scope).createTreeWalker(scope, NodeFilter.SHOW_ELEMENT);
    for (let host; (host = /** @type {Element | null} */ (walker.nextNode()));) {
        const inner = host.shadowRoot && !isInjected(host) ? host.shadowRoot : ownDocumentIn(host);
        if (inner) roots.push({ host, inner });
    }
    return roots;
});

/**
 * Keeps each answer of `read` until our script next waits, before which the page cannot change.
 * @type {<K extends object, V>(read: (key: K) => V) => (key: K) => V}
 */
export function keptForThisTurn(read) {
    const answers = new Map();
    return (key) => {
        if (answers.size === 0) queueMicrotask(() => answers.clear());
        if (!answers.has(key)) answers.set(key, read(key));
        return answers.get(key);
    };
}

/** @type {(roots: ParentNode[], selector: string) => Element[]} */
export const queryEach = (roots, selector) => roots.flatMap((root) => [...root.querySelectorAll(selector)]);

/** @type {(scope?: Document | ShadowRoot) => (Document | ShadowRoot)[]} It, and all the shadow roots and own frames in it. */
export const rootsIn = (scope = document) => [scope, ...innerRootsIn(scope).flatMap(({ inner }) => rootsIn(inner))];
