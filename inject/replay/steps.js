// The page's side of a recorded step. It runs in the page's own world, where an assertion sees the app's properties.
import { whileShielded } from '../element/forms.js';
import { isDisabled } from '../element/role.js';
import { attribute, queryAll } from '../element/tree.js';
import { isInSight, isShown, isVisible } from '../element/visibility.js';
import { isNameField } from '../session/fields.js';
import { firstFrame, pointIn } from './aim.js';
import { findAll } from './selectors.js';

/**
 * @typedef {object} RecordedStep
 * @property {string} type
 * @property {(string | string[])[]} [selectors]
 * @property {number} [offsetX]
 * @property {number} [offsetY]
 * @property {number} [x]
 * @property {number} [y]
 * @property {number} [count]
 * @property {'>=' | '==' | '<='} [operator]
 * @property {boolean} [visible]
 * @property {Record<string, string>} [attributes]
 * @property {object} [properties]
 * @property {string} [url]
 * @property {boolean} [exact]
 */

const TYPED =
    'textarea, input:not([type=checkbox], [type=radio], [type=range], [type=color], [type^=date], [type=time], [type=month], [type=week], [type=file])';

// What a step can only mean to find in the document, and not on the screen.
const NEVER_DRAWN = 'head *, script, template, option, audio, input[type=hidden]';
// A step that asserts one of these asks about hiding itself, or about a field that a styled one stands in for.
const STATES_OF_HIDDEN = /^(hidden|aria-hidden|open|style|checked|value|files)$/;

/** @param {number} index Among the frames in the order in which they were attached. */
export function childFrame(index) {
    const frames = whileShielded(() => queryAll(document, 'iframe, frame'));
    const isAttached = (/** @type {Element} */ frame) =>
        index < window.length && Reflect.get(frame, 'contentWindow') === window[index];
    return frames.find(isAttached) ?? frames[index];
}

/** Differs after any navigation, also one within the document. */
export const documentStamp = () => ({
    stamp: [performance.timeOrigin, Reflect.get(window, 'navigation')?.currentEntry?.id, location.href].join(' '),
    isLoading: document.readyState === 'loading',
});

/** @type {(step: RecordedStep) => Element | string} The element, or what is wrong. */
function usableElement({ selectors = [], type }) {
    let problem = 'its element did not appear';
    for (const selector of selectors) {
        const found = findAll(selector);
        const element =
            found.find(isVisible) ?? (type === 'change' ? found.find((each) => each.matches('select')) : null);
        if (element)
            return type !== 'hover' && type !== 'scroll' && isDisabled(element, 'native')
                ? 'its element stayed disabled'
                : element;
        if (found.length > 0) problem = 'its element stayed hidden';
    }
    return problem;
}

/** @type {(wanted: unknown, actual: any) => boolean} */
const holds = (wanted, actual) =>
    wanted === actual ||
    (wanted instanceof Object &&
        actual instanceof Object &&
        Object.entries(wanted).every(([name, value]) => holds(value, actual[name])));

/** @type {(step: RecordedStep) => string | null} */
function failedAssertion({
    selectors = [],
    count = 1,
    operator = '>=',
    visible = true,
    attributes = {},
    properties = {},
}) {
    const matched = selectors.map(findAll).find((elements) => elements.length > 0) ?? [];
    const mayBeHidden = Object.keys({ ...attributes, ...properties }).some((name) => STATES_OF_HIDDEN.test(name));
    const found = matched.filter((element) => mayBeHidden || element.matches(NEVER_DRAWN) || isInSight(element));
    const isCounted = { '>=': found.length >= count, '==': found.length === count, '<=': found.length <= count }[
        operator
    ];
    const isAlike = found.every(
        (element) =>
            Object.entries(attributes).every(([name, value]) => attribute(element, name) === value) &&
            holds(properties, element),
    );
    // To the Recorder, "visible": false turns the whole assertion round.
    if ((isCounted && isAlike) === visible) return null;
    if (!visible) return 'its element did not go away';
    if (isCounted) return 'its element did not get the attributes and properties that were recorded';
    if (matched.length === 0) return 'its element did not appear';
    // Some pages fade an element in only once it has been scrolled to.
    matched
        .find((element) => !found.includes(element) && isShown(element))
        ?.scrollIntoView({ block: 'nearest', behavior: 'instant' });
    return found.length === 0
        ? 'its element stayed hidden'
        : `${found.length} elements were shown, and not ${operator} ${count}`;
}

/** @type {(element: Element) => object} */
function describeField(element) {
    const form = Reflect.get(element, 'form');
    return {
        isTyped: element.matches(TYPED) || (element instanceof HTMLElement && element.isContentEditable),
        isPassword: element.matches('input[type=password i], input[autocomplete=current-password]'),
        isName: isNameField(element),
        origin: location.origin,
        action:
            form instanceof HTMLFormElement ? URL.parse(attribute(form, 'action') ?? '', document.baseURI)?.href : null,
    };
}

/**
 * Does what a script can of the step, and says where the mouse and keyboard are to do the rest. With a `problem`, it
 * did nothing.
 * @type {(step: RecordedStep) => {problem?: string | null, x?: number}}
 */
function tryStep(step) {
    const { type, selectors, x = 0, y = 0, url = '' } = step;
    if (type === 'waitForElement') return { problem: failedAssertion(step) };
    if (type === 'waitForURL')
        return (step.exact ? location.href === url : location.href.includes(url))
            ? {}
            : { problem: `the address stayed ${location.pathname}` };
    const element = selectors ? usableElement(step) : null;
    if (typeof element === 'string') return { problem: element };
    if (type === 'scroll') (element ?? window).scrollTo({ left: x, top: y, behavior: 'instant' });
    return element && type !== 'scroll' ? { ...pointIn(element, step), ...describeField(element) } : {};
}

/** @param {RecordedStep} step */
export async function tryStampedStep(step) {
    if (!step.type.startsWith('wait')) await firstFrame();
    return whileShielded(() => ({ ...documentStamp(), ...tryStep(step) }));
}

/**
 * Sets the `value` of a field that cannot be typed into. Without one, it selects the field's text for typing over.
 * @param {{step: RecordedStep, value: string | null, isSecret: boolean}} change
 */
export function prepareChange({ step, value, isSecret }) {
    const field = whileShielded(() => usableElement(step));
    if (typeof field === 'string') return { problem: field };
    if (!(field instanceof HTMLElement) || Reflect.get(field, 'readOnly') === true)
        return { problem: 'its element cannot be filled in' };
    if (field instanceof HTMLSelectElement && ![...field.options].some((option) => option.value === value))
        return { problem: 'its list has no option of that value' };
    // The screenshot of a later failure is not to show it.
    if (isSecret) field.style.setProperty('-webkit-text-security', 'disc');
    // A click has opened the list, which stays open until it loses the focus.
    if (field instanceof HTMLSelectElement) field.blur();
    field.focus();
    if (value === null) {
        if (field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement) field.select();
        else getSelection()?.selectAllChildren(field);
        return field.matches(':focus-within') || field.isContentEditable
            ? {}
            : { problem: 'its element does not take the focus' };
    }
    if (!('value' in field) || field.matches('[type=file]')) return { problem: 'its element cannot be filled in' };
    // React hides the setter behind one of its own, and ignores what goes through that.
    Reflect.set(Object.getPrototypeOf(field), 'value', value, field);
    for (const name of ['input', 'change'])
        field.dispatchEvent(new Event(name, { bubbles: true, composed: name === 'input' }));
    return {};
}
