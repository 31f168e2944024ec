// What an element is: its role, which kinds of control it is, and whether it is disabled.
import { closestOf, tidy } from './tree.js';

/** The first that matches. The names are those of Chromium's accessibility tree, which its Recorder writes. */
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

const BUTTON_TYPES = '[type=button i], [type=submit i], [type=image i], [type=reset i]';
// A role does not make a field anything else.
const NO_FIELD = ':not(input, select, textarea)';

/** The kinds of control. They overlap: a checkbox is a toggle and a field, and a link may have the role of a button. */
const CONTROLS = {
    link: 'a[*|href], [role~=link]',
    button: `button, input:is(${BUTTON_TYPES}), [role~=button]${NO_FIELD}`,
    opener: `summary, [popovertarget], :is([role~=tab], [role^=menuitem], [role~=combobox], [aria-haspopup]:not([aria-haspopup=false]))${NO_FIELD}`,
    toggle: `input:is([type=checkbox i], [type=radio i]), :is([role~=checkbox], [role~=radio], [role~=switch])${NO_FIELD}`,
    option: `[role~=option]${NO_FIELD}`,
    field: `input:not([type=hidden i], ${BUTTON_TYPES}), select, textarea`,
    editor: '[contenteditable]',
};

/** By what says so: the browser alone, the markup too, or also a class. */
const DISABLED = {
    native: ':disabled',
    declared: ':disabled, [aria-disabled=true], [inert]',
    styled: ':disabled, [aria-disabled=true], [inert], .disabled',
};

/** @type {(element: Element) => string} */
export function roleOf(element) {
    const given = tidy(element.getAttribute('role')).split(' ')[0];
    return given === 'img'
        ? 'image'
        : given || (ROLES_BY_SELECTOR.find(([, selector]) => element.matches(selector))?.[0] ?? element.localName);
}

/** @type {(...kinds: (keyof typeof CONTROLS)[]) => string} The CSS selector for controls of these kinds. */
export const controlsOfKind = (...kinds) => kinds.map((kind) => CONTROLS[kind]).join();

/** What a click operates. Following a link is not that. */
export const PRESSABLE = controlsOfKind('button', 'opener', 'toggle', 'option');

/** @type {(element: Element, by?: keyof typeof DISABLED) => boolean} */
export const isDisabled = (element, by = 'declared') => element.matches(DISABLED[by]);

/** @type {(element: Element, selectors: string[]) => boolean} Whether it is within what --no-press names. */
export const isBarred = (element, selectors) =>
    selectors.some((selector) => closestOf(element, (each) => each.matches(selector)));
