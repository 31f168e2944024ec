// Sees whether a form objects when its button is pressed.
import { isVisible, isWithin, parentOf, rootOf } from '../../element.js';
import { findForms, isBlank, kindOf, rankOf } from './find.js';
/** @import { Field, Form } from './find.js' */

const MARKED =
    '[aria-invalid=true], [data-invalid], [class*=invalid i]:not([class*=":"], .ng-untouched), [class*=error i]:not([class*=":"])';
export const MAX_NOTED_FIELDS = 300;
const LEVELS_AROUND_A_FIELD = 4;

/** @type {(field: Field) => boolean} It, or the box that it has to itself, is marked as wrong. */
function isMarked(field) {
    /** @type {Element | null} */
    let box = field;
    for (let level = 0; box && level < LEVELS_AROUND_A_FIELD && !box.matches('form'); level++, box = parentOf(box))
        if (box.matches(MARKED)) return true;
    return false;
}

/** @type {(fields: Field[]) => Field[]} */
export const markedAmong = (fields) => fields.filter(isMarked);

/**
 * What it gives says whether any has been found wrong since. A mark that was there at first may be any class.
 * @type {(fields: Field[], markedAtFirst: Field[]) => () => boolean}
 */
export function watchForRefusal(fields, markedAtFirst) {
    let isInvalid = false;
    for (const root of new Set(fields.map(rootOf)))
        root.addEventListener('invalid', () => (isInvalid = true), { capture: true, once: true });
    return () =>
        isInvalid || fields.some((field) => field.isConnected && !markedAtFirst.includes(field) && isMarked(field));
}

/** @type {(Form & {isEmpty: boolean, isRefused: () => boolean}) | null} */
let pressed = null;

/** @param {Element} target Of an action that is about to be made. */
export function noteForm(target) {
    const form = rankOf(target) > 0 && findForms().find(({ button }) => button && isWithin(button, target));
    const typed = form ? form.fields.filter((field) => kindOf(field) === 'text') : [];
    // A quantity may have a default.
    const isEmpty = typed.filter(isBlank).length * 2 > typed.length;
    pressed =
        form && typed.length > 0
            ? { ...form, isEmpty, isRefused: watchForRefusal(form.fields, markedAmong(form.fields)) }
            : null;
}

/** For the outcome, if the target was a form's button. */
export const formResult = () =>
    pressed && {
        form: {
            isEmpty: pressed.isEmpty,
            isRefused: pressed.isRefused(),
            isGone: !pressed.fields.some(isVisible),
            fields: pressed.fields.slice(0, MAX_NOTED_FIELDS).map((field) => ({ name: field.getAttribute('name') })),
        },
    };
