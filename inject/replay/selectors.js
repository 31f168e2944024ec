// The Recorder's five kinds of selector.
import { UNDRAWN, attribute, isShown, tagOf, tidy } from '../collector/dom.js';
import { accessibleName } from '../collector/name.js';

/** @typedef {Document | ShadowRoot | Element} Scope */

const ROLES_BY_SELECTOR = Object.entries({
    link: 'a[href], area[href]',
    button: 'button, input:is([type=button], [type=submit], [type=reset], [type=image], [type=file])',
    checkbox: 'input[type=checkbox]',
    radio: 'input[type=radio]',
    slider: 'input[type=range]',
    spinbutton: 'input[type=number]',
    listbox: 'select:is([multiple], [size]:not([size="1"]))',
    combobox: 'select, input[list]',
    searchbox: 'input[type=search]',
    textbox: 'input, textarea',
    heading: 'h1, h2, h3, h4, h5, h6',
    image: 'img, svg',
    list: 'ul, ol, menu',
    listitem: 'li',
    cell: 'td',
    columnheader: 'th',
    row: 'tr',
    paragraph: 'p',
    navigation: 'nav',
    banner: 'header',
    contentinfo: 'footer',
    complementary: 'aside',
    region: 'section',
    group: 'fieldset, details',
    DisclosureTriangle: 'summary',
    LabelText: 'label, legend',
    emphasis: 'em',
    generic: 'div, span, body, pre, i, b, a',
});

/** @type {(element: Element) => string} */
function roleOf(element) {
    const given = tidy(attribute(element, 'role')).split(' ')[0];
    return given === 'img'
        ? 'image'
        : given || (ROLES_BY_SELECTOR.find(([, selector]) => element.matches(selector))?.[0] ?? tagOf(element));
}

/** @type {(scope: Scope) => Element[]} */
export function deepElements(scope) {
    const inner = scope instanceof Element && scope.shadowRoot ? deepElements(scope.shadowRoot) : [];
    const own = [...scope.querySelectorAll('*')].flatMap((element) =>
        element.shadowRoot ? [element, ...deepElements(element.shadowRoot)] : element,
    );
    return [...inner, ...own];
}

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
    return [...(scope instanceof Element ? [scope] : []), ...deepElements(scope)].filter(
        (element) =>
            (!wantedRole || roleOf(element) === wantedRole) &&
            isShown(element) &&
            !element.closest('[aria-hidden=true], [inert]') &&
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
        return kind === 'pierce'
            ? deepElements(scope).filter((element) => element.matches(query))
            : [...scope.querySelectorAll(selector)];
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
