// Reading the document as it is drawn: through open shadow roots, and without what a host injects.
/* exported attribute, tagOf, tidy, sleep, isShown, hasSize, isInjected, childrenOf, isWithin, openRoots, selectorOf, findBySelector, UNDRAWN */

/** @type {(element: Element, name: string) => string | null} */
const attribute = (element, name) => element.getAttribute(name);

/** @type {(element: Element) => string} */
const tagOf = (element) => element.localName;

/** @type {(text: string | null | undefined, limit?: number) => string} */
const tidy = (text, limit = 500) =>
    (text ?? '')
        .trimStart()
        .slice(0, limit * 4)
        .replace(/\s+/g, ' ')
        .trim()
        .slice(0, limit);

/** @type {(ms: number) => Promise<void>} */
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

const UNDRAWN = new Set(['head', 'script', 'style', 'template', 'noscript']);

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

/** @type {(element: Element, tag: string) => boolean} */
const isInjected = (element, tag) =>
    tag === 'div' || tag === 'iframe' ? element.matches(INJECTED) : INJECTED_TAGS.has(tag);

/** @type {(element: Element) => boolean} */
const isShown = (element) =>
    element.checkVisibility({ visibilityProperty: true }) || getComputedStyle(element).display === 'contents';

/** @type {(element: Element) => boolean} */
function hasSize(element) {
    const { width, height } = element.getBoundingClientRect();
    return width > 0 && height > 0;
}

/** @type {(element: Element, tag: string) => Node[]} */
function childrenOf(element, tag) {
    const assigned = tag === 'slot' && element instanceof HTMLSlotElement ? element.assignedNodes() : [];
    if (assigned.length > 0) return assigned;
    const parent = element.shadowRoot instanceof ShadowRoot ? element.shadowRoot : element;
    const children = [];
    for (let child = parent.firstChild; child; child = child.nextSibling) children.push(child);
    return children;
}

/** @type {(element: Element) => Element | null} */
const parentOf = (element) =>
    element.assignedSlot ??
    element.parentElement ??
    (element.parentNode instanceof ShadowRoot ? element.parentNode.host : null);

/** @type {(element: Element | null, test: (element: Element) => unknown) => Element | null} */
function closestOf(element, test) {
    while (element && !test(element)) element = parentOf(element);
    return element;
}

/** @type {(element: Element | null, holder: Element) => boolean} */
const isWithin = (element, holder) => closestOf(element, (each) => each === holder) !== null;

/** @type {(root: ParentNode) => ParentNode[]} */
function openRoots(root) {
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_ELEMENT);
    const roots = [root];
    for (let node = walker.nextNode(); node; node = walker.nextNode()) {
        const element = /** @type {Element} */ (node);
        if (element.shadowRoot instanceof ShadowRoot && !isInjected(element, tagOf(element)))
            roots.push(...openRoots(element.shadowRoot));
    }
    return roots;
}

/** @type {(element: Element, tag: string) => string} */
function positionAmongSiblings(element, tag) {
    let position = 1;
    for (let other = element.previousElementSibling; other; other = other.previousElementSibling)
        if (tagOf(other) === tag) position++;
    let isAlone = position === 1;
    for (let other = element.nextElementSibling; other && isAlone; other = other.nextElementSibling)
        isAlone = tagOf(other) !== tag;
    return isAlone ? '' : `:nth-of-type(${position})`;
}

const SHADOW_STEP = ' >>> ';
const MAX_SELECTOR_STEPS = 30;

/** @type {(element: Element) => string} */
function selectorOf(element) {
    const root = /** @type {Document | ShadowRoot} */ (element.getRootNode());
    const steps = [];
    /** @type {Element | null} */
    let current = element;
    for (; current && steps.length < MAX_SELECTOR_STEPS; current = current.parentElement) {
        const tag = tagOf(current);
        const id = attribute(current, 'id');
        const isNamed = id !== null && /^[a-z][\w-]{0,60}$/i.test(id) && root.getElementById(id) === current;
        steps.unshift(CSS.escape(tag) + (isNamed ? `#${id}` : positionAmongSiblings(current, tag)));
        if (isNamed || tag === 'body' || (tag === 'main' && root.querySelector('main') === current)) break;
    }
    return (root instanceof ShadowRoot ? selectorOf(root.host) + SHADOW_STEP : '') + steps.join(' > ');
}

/** @type {(selector: string) => Element | null} */
function findBySelector(selector) {
    /** @type {Element | null} */
    let found = null;
    for (const step of selector.split(SHADOW_STEP)) {
        /** @type {ParentNode | null} */
        const root = found ? found.shadowRoot : document;
        found = root?.querySelector(step) ?? null;
        if (!found) break;
    }
    return found;
}
