// The target of an action, which its modules share: what kind of field it is, and getting that ready for its value.
import { isNameField } from '../session/form.js';

/** What the last move was aimed at. */
export const aimed = {
    /** @type {Element | null} */
    element: null,
    /** Where it takes a click itself, and no other control within it. */
    point: { x: 0, y: 0 },
    /** Its new value is then no effect. */
    isField: false,
    /** The action goes on from the last press of it, so it need not be there any more. */
    goesOn: false,
};

/** @type {{outcome: Record<string, unknown>}} What a script adds to its action's outcome, such as `value` and `aim`. */
export const notes = { outcome: {} };

/** The part of the address that says which page this is. */
export const routeOf = () => location.pathname + (/^#[/!]/.test(location.hash) ? location.hash.split('?')[0] : '');

/** The page as the first action found it. */
export const arrival = {
    /** @type {string | null} */
    route: null,
    historyKey: '',
    /** @type {Set<Element>} */
    controls: new Set(),
    /** @type {import('./changes.js').Snapshot} */
    shown: new Map(),
    /** Whether any action has been made since. */
    hasActed: false,
};

const TYPED =
    'textarea, input:not([type=checkbox], [type=radio], [type=range], [type=color], [type^=date], [type=time], [type=month], [type=week], [type=file])';

/** @type {(element: Element) => object} */
export function describeField(element) {
    const form = Reflect.get(element, 'form');
    return {
        isTyped: element.matches(TYPED) || (element instanceof HTMLElement && element.isContentEditable),
        isPassword: element.matches('input[type=password i], input[autocomplete=current-password]'),
        isName: isNameField(element),
        origin: location.origin,
        action:
            form instanceof HTMLFormElement ? URL.parse(form.getAttribute('action') ?? '', form.baseURI)?.href : null,
    };
}

/**
 * Sets the `value` of a field that cannot be typed into. Without one, it selects the field's text for typing over.
 * @type {(options: {value: string | null, isSecret: boolean}) => string | null} What is wrong, if anything.
 */
export function prepareField({ value, isSecret }) {
    const field = aimed.element;
    if (!field?.isConnected) return 'its element went away';
    if (!(field instanceof HTMLElement)) return 'its element cannot be filled in';
    if (field instanceof HTMLSelectElement && ![...field.options].some((option) => option.value === value))
        return 'its list has no option of that value';
    // The screenshot of a later failure is not to show it.
    if (isSecret) field.style.setProperty('-webkit-text-security', 'disc');
    // A click has opened the list, which stays open until it loses the focus.
    if (field instanceof HTMLSelectElement) field.blur();
    field.focus();
    // Some fields are read-only until they have the focus, to keep a browser from filling them in.
    if (Reflect.get(field, 'readOnly') === true) return 'its element cannot be filled in';
    if (value === null) {
        if (field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement) field.select();
        else getSelection()?.selectAllChildren(field);
        return field.matches(':focus-within') || field.isContentEditable ? null : 'its element does not take the focus';
    }
    if (!('value' in field) || field.matches('[type=file]')) return 'its element cannot be filled in';
    field.value = value;
    for (const name of ['input', 'change'])
        field.dispatchEvent(new Event(name, { bubbles: true, composed: name === 'input' }));
    return null;
}
