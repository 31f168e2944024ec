// The Recorder's five kinds of selector, and a step's assertion about the elements that they find.
import { accessibleName } from '../element/name.js';
import { roleOf } from '../element/role.js';
import { UNDRAWN, frameAround, isElement, isText, queryAll, tidy } from '../element/tree.js';
import { isAccessible, isPresented, isShown } from '../element/visibility.js';
/** @import { Details } from './approach.js' */

/** @typedef {Document | ShadowRoot | Element} Scope */

/** @type {(scope: Scope, selector: string) => Element[]} A recorded step names its frame itself. */
const pierce = (scope, selector) => queryAll(scope, selector).filter((element) => !frameAround(element));

/** @type {(scope: Scope, query: string) => Element[]} */
function findByAria(scope, query) {
    /** @type {Record<string, string>} */
    const wanted = {};
    const name = query.replace(
        /\[\s*(name|role)\s*=\s*(["'])(.*?)\2\s*\]/g,
        (_, key, quote, value) => ((wanted[key] = value), ''),
    );
    const wantedName = tidy(wanted.name ?? name);
    const wantedRole = wanted.role === 'img' ? 'image' : wanted.role;
    // A label names its field, and has no name of its own.
    const isNamed = (/** @type {Element} */ element) =>
        !element.matches('label, legend') && accessibleName(element) === wantedName;
    const hasRole = (/** @type {Element} */ element) => !wantedRole || roleOf(element) === wantedRole;
    const all = [...(scope instanceof Element ? [scope] : []), ...pierce(scope, '*')];
    return all.filter((element) => hasRole(element) && isAccessible(element) && (!wantedName || isNamed(element)));
}

/**
 * The innermost elements whose text holds `wanted`.
 * @type {(scope: Scope, wanted: string) => Element[]}
 */
function findByText(scope, wanted) {
    /** @type {Element[]} */
    const found = [];
    /** @type {(node: Node) => string} */
    const read = (node) => {
        if (isText(node)) return node.data;
        if (!isElement(node)) return [...node.childNodes].map(read).join('');
        if (UNDRAWN.has(node.localName)) return '';
        const foundBefore = found.length;
        const isField = node.matches('textarea, select, input:not([type=checkbox], [type=radio], [type=image])');
        const children = [...node.childNodes, ...(node.shadowRoot ? [node.shadowRoot] : [])];
        const text = isField ? String(Reflect.get(node, 'value')) : children.map(read).join('');
        if (found.length === foundBefore && text.includes(wanted)) found.push(node);
        return text;
    };
    read(scope);
    return found;
}

/** @type {(scope: Scope, path: string) => Element[]} */
function findByXPath(scope, path) {
    const found = document.evaluate(path, scope, null, XPathResult.ORDERED_NODE_SNAPSHOT_TYPE);
    const nodes = Array.from({ length: found.snapshotLength }, (_, index) => found.snapshotItem(index));
    return nodes.filter((node) => node instanceof Element);
}

/** @type {(scope: Scope, selector: string) => Element[]} */
function findIn(scope, selector) {
    const [, kind, query] = /^(aria|text|xpath|pierce)\/(.*)$/s.exec(selector) ?? [];
    try {
        if (kind === 'aria') return findByAria(scope, query);
        if (kind === 'text') return findByText(scope, query);
        if (kind === 'xpath') return findByXPath(scope, query);
        return kind === 'pierce' ? pierce(scope, query) : [...scope.querySelectorAll(selector)];
    } catch (error) {
        // One that is not valid leaves the others to try.
        if (error instanceof DOMException) return [];
        throw error;
    }
}

/**
 * Each part of a list is looked for inside what the one before it found.
 * @type {(selector: string | string[]) => Element[]}
 */
export function findAll(selector) {
    const [first, ...rest] = [selector].flat();
    /** @type {(element: Element, part: string) => Element[]} */
    const inside = (element, part) =>
        findIn(part.startsWith('aria/') ? element : (element.shadowRoot ?? element), part);
    return rest.reduce(
        (found, part) => [...new Set(found.flatMap((element) => inside(element, part)))],
        findIn(document, first),
    );
}

// What a step can only mean to find in the document, and not on the screen.
const NEVER_DRAWN = 'head *, script, template, option, audio, input[type=hidden]';
// A step that asserts one of these asks about hiding itself, or about a field that a styled one stands in for.
const STATES_OF_HIDDEN = /^(hidden|aria-hidden|open|style|checked|value|files)$/;

/**
 * Asks properties.js, since what the page's scripts have set on an element cannot be seen from here.
 * @type {(element: Element) => boolean}
 */
const hasProperties = (element) =>
    !element.dispatchEvent(new Event('sitecheck-properties', { composed: true, cancelable: true }));

/** @type {(details: Details) => string | null} */
export function failedAssertion(details) {
    const { selectors = [], count = 1, operator = '>=', visible = true, attributes = {}, properties } = details;
    const matched = selectors.map(findAll).find((elements) => elements.length > 0) ?? [];
    const mayBeHidden = Object.keys({ ...attributes, ...properties }).some((name) => STATES_OF_HIDDEN.test(name));
    const found = matched.filter((element) => mayBeHidden || element.matches(NEVER_DRAWN) || isPresented(element));
    const { length } = found;
    const isCounted = { '>=': length >= count, '==': length === count, '<=': length <= count }[operator];
    const isAlike = found.every(
        (element) =>
            Object.entries(attributes).every(([name, value]) => element.getAttribute(name) === value) &&
            (!properties || hasProperties(element)),
    );
    if (properties) dispatchEvent(new Event('sitecheck-asserted'));
    // To the Recorder, "visible": false turns the whole assertion round.
    if ((isCounted && isAlike) === visible) return null;
    if (!visible) return 'its element did not go away';
    if (isCounted) return 'its element did not get the attributes and properties that were recorded';
    if (matched.length === 0) return 'its element did not appear';
    // Some pages fade an element in only once it has been scrolled to.
    matched
        .find((element) => !found.includes(element) && isShown(element))
        ?.scrollIntoView({ block: 'nearest', behavior: 'instant' });
    return length === 0 ? 'its element stayed hidden' : `${length} elements were shown, and not ${operator} ${count}`;
}
