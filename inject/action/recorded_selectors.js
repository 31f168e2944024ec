// The Recorder's five kinds of selector.
import { accessibleName } from '../element/name.js';
import { roleOf } from '../element/role.js';
import { UNDRAWN, queryAll, tagOf } from '../element/tree.js';
import { isAccessible } from '../element/visibility.js';
import { tidy } from '../text.js';

/** @typedef {Document | ShadowRoot | Element} Scope */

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
        !element.matches('label, legend') && tidy(accessibleName(element)) === wantedName;
    return [...(scope instanceof Element ? [scope] : []), ...queryAll(scope, '*')].filter(
        (element) =>
            (!wantedRole || roleOf(element) === wantedRole) &&
            isAccessible(element) &&
            (!wantedName || isNamed(element)),
    );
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
        if (node instanceof Text) return node.data;
        if (node instanceof Element && UNDRAWN.has(tagOf(node))) return '';
        const foundBefore = found.length;
        const isField =
            node instanceof Element &&
            node.matches('textarea, select, input:not([type=checkbox], [type=radio], [type=image])');
        const children = [...node.childNodes, ...(node instanceof Element && node.shadowRoot ? [node.shadowRoot] : [])];
        const text = isField ? String(Reflect.get(node, 'value')) : children.map(read).join('');
        if (node instanceof Element && found.length === foundBefore && text.includes(wanted)) found.push(node);
        return text;
    };
    read(scope);
    return found;
}

/** @type {(scope: Scope, path: string) => Element[]} */
function findByXPath(scope, path) {
    const found = document.evaluate(path, scope, null, XPathResult.ORDERED_NODE_SNAPSHOT_TYPE);
    return [...Array(found.snapshotLength).keys()]
        .map((i) => found.snapshotItem(i))
        .filter((node) => node instanceof Element);
}

/** @type {(scope: Scope, selector: string) => Element[]} */
function findIn(scope, selector) {
    const [, kind, query] = /^(aria|text|xpath|pierce)\/(.*)$/s.exec(selector) ?? [];
    try {
        if (kind === 'aria') return findByAria(scope, query);
        if (kind === 'text') return findByText(scope, query);
        if (kind === 'xpath') return findByXPath(scope, query);
        return kind === 'pierce' ? queryAll(scope, query) : [...scope.querySelectorAll(selector)];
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
