// Reading the document as it is drawn: through open shadow roots, and without what a host injects.

/** @type {(element: Element, name: string) => string | null} */
export const attribute = (element, name) => element.getAttribute(name);

/** @type {(element: Element) => string} */
export const tagOf = (element) => element.localName;

/** @type {(text: string | null | undefined, limit?: number) => string} */
export const tidy = (text, limit = 500) =>
    (text ?? '')
        .trimStart()
        .slice(0, limit * 4)
        .replace(/\s+/g, ' ')
        .trim()
        .slice(0, limit);

/** @type {(ms: number) => Promise<void>} */
export const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

export const UNDRAWN = new Set(['head', 'script', 'style', 'template', 'noscript']);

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
export const isInjected = (element, tag) =>
    tag === 'div' || tag === 'iframe' ? element.matches(INJECTED) : INJECTED_TAGS.has(tag);

/** @type {(element: Element) => boolean} */
export const isShown = (element) =>
    element.checkVisibility({ visibilityProperty: true }) || getComputedStyle(element).display === 'contents';

/** @type {(element: Element) => boolean} */
export function hasSize(element) {
    const { width, height } = element.getBoundingClientRect();
    return width > 0 && height > 0;
}

/** @type {(element: Element, tag: string) => Node[]} */
export function childrenOf(element, tag) {
    const assigned = tag === 'slot' && element instanceof HTMLSlotElement ? element.assignedNodes() : [];
    if (assigned.length > 0) return assigned;
    const parent = element.shadowRoot instanceof ShadowRoot ? element.shadowRoot : element;
    const children = [];
    for (let child = parent.firstChild; child; child = child.nextSibling) children.push(child);
    return children;
}

/** @type {(element: Element) => Element | null} */
export const parentOf = (element) =>
    element.assignedSlot ??
    element.parentElement ??
    (element.parentNode instanceof ShadowRoot ? element.parentNode.host : null);

/** @type {(element: Element | null, test: (element: Element) => unknown) => Element | null} */
export function closestOf(element, test) {
    while (element && !test(element)) element = parentOf(element);
    return element;
}

/** @type {(element: Element | null, holder: Element) => boolean} */
export const isWithin = (element, holder) => closestOf(element, (each) => each === holder) !== null;

/** @type {(root: ParentNode) => ParentNode[]} */
export function openRoots(root) {
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_ELEMENT);
    const roots = [root];
    for (let node = walker.nextNode(); node; node = walker.nextNode()) {
        const element = /** @type {Element} */ (node);
        if (element.shadowRoot instanceof ShadowRoot && !isInjected(element, tagOf(element)))
            roots.push(...openRoots(element.shadowRoot));
    }
    return roots;
}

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

const labelsByControl = keptForThisTurn((/** @type {ParentNode} */ root) => {
    /** @type {Map<Element | null, HTMLLabelElement[]>} */
    const labels = new Map();
    for (const label of root.querySelectorAll('label'))
        labels.set(label.control, [...(labels.get(label.control) ?? []), label]);
    return labels;
});

/**
 * The browser's own `labels` searches the whole document for each control.
 * @type {(element: Element) => HTMLLabelElement[]}
 */
export const labelsFor = (element) =>
    'labels' in element ? (labelsByControl(/** @type {ParentNode} */ (element.getRootNode())).get(element) ?? []) : [];

/** Numbers the children as :nth-of-type does, but for one that is alone with its tag. */
const ranksWithin = keptForThisTurn((/** @type {ParentNode} */ parent) => {
    /** @type {Map<string, Element[]>} */
    const kin = new Map();
    for (let child = parent.firstElementChild; child; child = child.nextElementSibling)
        if (!kin.get(tagOf(child))?.push(child)) kin.set(tagOf(child), [child]);
    return new Map([...kin.values()].flatMap((all) => (all.length > 1 ? all.map((child, at) => [child, at + 1]) : [])));
});

/** @type {(element: Element) => number | undefined} */
export const rankOf = (element) =>
    element.parentNode && (element.previousElementSibling || element.nextElementSibling)
        ? ranksWithin(element.parentNode).get(element)
        : undefined;

export const SHADOW_STEP = ' >>> ';
const MAX_SELECTOR_STEPS = 30;

/** @type {(element: Element) => string} */
export function selectorOf(element) {
    const root = /** @type {Document | ShadowRoot} */ (element.getRootNode());
    const steps = [];
    /** @type {Element | null} */
    let current = element;
    for (; current && steps.length < MAX_SELECTOR_STEPS; current = current.parentElement) {
        const tag = tagOf(current);
        const id = attribute(current, 'id');
        const isNamed = id !== null && /^[a-z][\w-]{0,60}$/i.test(id) && root.getElementById(id) === current;
        const rank = isNamed ? undefined : rankOf(current);
        steps.unshift(CSS.escape(tag) + (isNamed ? `#${id}` : rank ? `:nth-of-type(${rank})` : ''));
        if (isNamed || tag === 'body' || (tag === 'main' && root.querySelector('main') === current)) break;
    }
    return (root instanceof ShadowRoot ? selectorOf(root.host) + SHADOW_STEP : '') + steps.join(' > ');
}

/** @type {(selector: string) => Element | null} */
export function findBySelector(selector) {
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
