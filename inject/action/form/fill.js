// Fills in one field, and notes what became of the value.
import { clickPointOf, isOpaque, isVisible, parentOf } from '../../element.js';
import { hashOf } from '../../text.js';
import { describeForGuard } from '../controls.js';
import { chooseIn } from '../scripts/choose.js';
import { click, focusedElement, settle } from '../scripts/inputs.js';
import { captionOf, findFields, isBlank, kindOf, textOf } from './find.js';
import { pickedValueFor, valueFor } from './values.js';
/** @import { Context, Input } from '../script.js' */
/** @import { Field, FieldKind } from './find.js' */

/**
 * @typedef {object} Entry An ScFormField.
 * @property {string} name
 * @property {string} label
 * @property {number} was
 * @property {boolean} [isBlank]
 * @property {string} [value]
 * @property {string} [kept]
 * @property {boolean} [isLeft]
 *
 * @typedef {(field: Field, entry: Entry, context: Context, place: number) => AsyncGenerator<Input, boolean>} Filler
 */

// browser/action/script.c takes no more at once.
const TYPED_AT_ONCE = /.{1,60}/g;
const MAX_KEPT_CHARS = 400;

/** @type {(field: Field) => Entry} */
export const entryFor = (field) => ({
    name: field.getAttribute('name') ?? '',
    label: captionOf(field),
    isBlank: isBlank(field),
    was: kindOf(field) !== 'text' || field.type === 'password' || isBlank(field) ? 0 : hashOf(textOf(field)),
});

/** @type {(field: Field, entry: Entry) => Field | undefined} A framework may have drawn it anew. */
export const currentOf = (field, { name, label }) =>
    field.isConnected
        ? field
        : findFields().find((each) => (name ? each.getAttribute('name') === name : captionOf(each) === label));

/** @type {Filler} */
async function* typeText(field, entry, _, place) {
    field.focus();
    // What is still unseen once it is in view is a trap for robots.
    if (!isOpaque(field)) yield* settle();
    if (!isOpaque(field) || field.readOnly || focusedElement() !== field) return false;
    if (field.matches('input, textarea')) field.select();
    else field.ownerDocument.getSelection()?.selectAllChildren(field);
    const value = valueFor(field, place);
    const kept = () => textOf(currentOf(field, entry) ?? field).slice(0, MAX_KEPT_CHARS);
    const hasFocus = () => focusedElement() === currentOf(field, entry);
    entry.value = value;
    for (const text of [value.slice(0, 1), ...(value.slice(1).match(TYPED_AT_ONCE) ?? [])]) {
        if (!hasFocus()) yield* settle();
        // Elsewhere, the keys could be the page's shortcuts.
        if (hasFocus()) yield { text };
    }
    if (kept() !== value) yield* settle();
    if (currentOf(field, entry)) entry.kept = kept();
    return true;
}

/** @type {Filler} The keys that such a picker takes depend on the browser's language. */
async function* pick(field, entry, _, place) {
    if (field.readOnly) return false;
    entry.value = field.value = pickedValueFor(field, place);
    for (const name of ['input', 'change']) field.dispatchEvent(new Event(name, { bubbles: true, composed: true }));
    yield* settle();
    return true;
}

/** @type {Filler} By the keyboard if it can, since a label's middle may be a link to the terms. */
async function* tick(field, entry, context) {
    field.focus();
    const label = [...(field.labels ?? [])].find(isVisible);
    if (focusedElement() === field) yield { key: ' ', control: describeForGuard(field) };
    if (isBlank(field)) yield* settle();
    if (isBlank(field)) yield* click(label ?? field, context);
    return !isBlank(currentOf(field, entry) ?? field);
}

/** @type {Filler} */
async function* chooseOption(field, entry, context, place) {
    field.scrollIntoView({ block: 'center', behavior: 'instant' });
    // A prompt may lie over the field itself.
    const around = [field, parentOf(field), parentOf(parentOf(field) ?? field)];
    const box = field.matches('select') ? field : around.find((each) => each && !clickPointOf(each).isCovered);
    const chosen = yield* chooseIn(box ?? field, context);
    yield* settle();
    if (field.matches('[aria-expanded=true]')) {
        yield { key: 'Escape' };
        yield* settle();
    }
    if (chosen !== null && field.matches('select')) entry.value = field.value;
    // Its options may only be suggestions. If they are not, the form is refused for want of one.
    if (chosen === null && field.matches('input')) yield* typeText(field, { ...entry }, context, place);
    return chosen !== null;
}

/** @type {Partial<Record<FieldKind, Filler>>} */
const FILLERS = { text: typeText, picker: pick, toggle: tick, choice: chooseOption };

/** @type {Filler} Gives whether it could. */
export async function* fill(field, entry, context, place) {
    const filler = FILLERS[kindOf(field)];
    return filler !== undefined && (yield* filler(field, entry, context, place));
}
