// Finds the forms in sight: their fields, and the button that sends each. A form need not be a <form>.
import {
    closestOf,
    controlsOfKind,
    hasRoom,
    isAriaHidden,
    isConcealed,
    isDisabled,
    isOnPage,
    isVisible,
    isWithin,
    keptForThisTurn,
    nameOf,
    parentOf,
    queryAll,
    styleOf,
} from '../../element.js';
import { pattern, word } from '../../words.js';
import { layerOf, titleOf } from '../controls.js';
import { findInSight } from '../scripts/inputs.js';
import { isSearchField } from '../scripts/type.js';
import {
    besideSignIn,
    close as closeWords,
    create,
    destroy,
    goBack,
    leaveBlank,
    next,
    pay,
    postpone,
    proceed,
    send,
    signIn,
    signUp,
} from '../../../model/words.json';

/**
 * @typedef {HTMLInputElement} Field Or anything else that is filled in, which may lack an input's members.
 * @typedef {'text' | 'choice' | 'toggle' | 'picker' | 'file'} FieldKind A picker is the browser's own, as for a date.
 * @typedef {{scope: Element, fields: Field[], button: Element | undefined}} Form Enter sends one without a button.
 */

const EDITORS = '[contenteditable]:not([contenteditable=false])';
const FIELDS = `${controlsOfKind('field', 'toggle')}, ${EDITORS}, [role=combobox]`;
const BUTTONS = `${controlsOfKind('button')}, a[href="#"], a[href^="javascript:"], a:not([href])[class*=btn]`;
const SUBMITS = '[type=submit i], [type=image i], form button:not([type]), button[form]:not([type])';
const NEVER_SENDS = `[type=reset i], [role=tab], [aria-pressed], [aria-haspopup]:not([aria-haspopup=dialog], [aria-haspopup=false]), ${FIELDS}`;
const SENDS = pattern(() => word(send, next, proceed, create, pay, signIn, signUp));
const ASIDE = pattern(() => `^${word(besideSignIn, closeWords, postpone, goBack)}`);
const DESTROYS = pattern(() => word(destroy));
const HONEYPOT = pattern(() => `honey_?pot|${word(leaveBlank)}`);
const MAX_FIELDS_OF_A_PAGE = 1000;
const MAX_LABEL_CHARS = 60;

/** @type {(field: Field) => FieldKind} */
export function kindOf(field) {
    if (field.matches(controlsOfKind('toggle'))) return 'toggle';
    if (field.matches('select, [role=combobox]')) return 'choice';
    if (field.type === 'file') return 'file';
    return /^(date|time|month|week|range|color)/.test(field.type ?? '') ? 'picker' : 'text';
}

/** @type {(field: Field) => string} */
export const textOf = (field) => (field.matches('input, select, textarea') ? field.value : field.innerText);

/** @type {(field: Field) => boolean} */
export function isBlank(field) {
    if (kindOf(field) === 'toggle') return !field.matches(':checked, [aria-checked=true]');
    // Such a box shows a prompt while nothing is chosen.
    return field.matches('[data-placeholder][role=combobox]') || !/[\p{L}\p{N}]/u.test(textOf(field));
}

/** @type {(field: Field) => string} An editor has no name but its text, which changes. */
export const captionOf = (field) =>
    field.matches(`:is(${EDITORS}, [role=combobox]:not(input)):not([aria-label], [aria-labelledby])`)
        ? ''
        : nameOf(field, MAX_LABEL_CHARS).replace(/[\s*:]+$/, '');

/** @type {(element: Element) => boolean} */
const isDrawn = (element) => isVisible(element) && hasRoom(element.getBoundingClientRect()) && isOnPage(element);

const hides = keptForThisTurn((/** @type {Element} */ element) => isAriaHidden(element) || isConcealed(element));

/** @type {(element: Element | null) => boolean} */
const isPutAway = (element) => closestOf(element, hides) !== null;

/** @type {(field: Field) => boolean} A field that only a robot would find is a trap for those. */
function isForVisitors(field) {
    if (isDisabled(field)) return false;
    // A styled checkbox is not drawn itself.
    if (kindOf(field) === 'toggle')
        return [field, ...(field.labels ?? [])].some((part) => isDrawn(part) && !isPutAway(parentOf(part)));
    if (!isDrawn(field) || isPutAway(field)) return false;
    if (kindOf(field) === 'choice') return true;
    const isTrap = field.matches('[tabindex="-1"]') || styleOf(field).opacity === '0';
    return !isTrap && !HONEYPOT.test(`${field.name} ${captionOf(field)}`);
}

export const findFields = () =>
    /** @type {Field[]} */ (queryAll(document, FIELDS))
        .slice(0, MAX_FIELDS_OF_A_PAGE)
        .filter((field) => !parentOf(field)?.closest(`${EDITORS}, [role=combobox]`) && isForVisitors(field));

export const findButtons = () => findInSight(BUTTONS).filter((button) => !button.matches(NEVER_SENDS));

/** @type {(button: Element) => boolean} */
export const speaksOfSending = (button) => SENDS.test(titleOf(button)) && !ASIDE.test(titleOf(button));

/** @type {(element: Element) => Element | null} */
const formAround = (element) =>
    /** @type {Field} */ (element).form ?? closestOf(element, (outer) => outer.matches('form, [role=form]'));

/** @type {(button: Element) => number} How likely it is to send a form. Zero if it does something else. */
export function rankOf(button) {
    const name = titleOf(button);
    if (ASIDE.test(name) && !button.matches('[type=submit i]')) return 0;
    // A web component keeps its type on its host.
    const host = /** @type {ShadowRoot} */ (button.getRootNode()).host;
    const submits = button.matches(SUBMITS) || host?.matches('[type=submit i]');
    const isPrimary = button.matches('[class*=primary i]');
    const rank = (submits ? 4 : 0) + (speaksOfSending(button) ? 3 : 0) + (isPrimary ? 1 : 0);
    return DESTROYS.test(name) || ASIDE.test(name) ? Math.min(rank, 0.5) : rank;
}

/** @type {(buttons: Element[]) => Element | undefined} Of equals the last, since "Add a row" comes before "Save". */
export function likeliestOf(buttons) {
    const ranks = buttons.map(rankOf);
    const best = Math.max(0, ...ranks);
    return best > 0 ? buttons[ranks.lastIndexOf(best)] : undefined;
}

/** @type {(scope: Element, buttons: Element[]) => Element | undefined} A dialog has its buttons below its form. */
export function buttonOf(scope, buttons) {
    const own = buttons.filter((button) => formAround(button) === scope || isWithin(button, scope));
    const layer = layerOf(scope);
    const beside = () => buttons.filter((button) => layer && isWithin(button, layer) && !formAround(button));
    return likeliestOf(own) ?? likeliestOf(beside());
}

/** @type {(fields: Field[]) => boolean} Such a form is typed into, and its results are loaded. */
function isSearch(fields) {
    const first = fields.find((field) => field.matches('input:not([type=checkbox i], [type=radio i])'));
    const saysMore = fields.some((field) => field.matches('textarea, [type=email i], [type=password i]'));
    return first !== undefined && isSearchField(first) && !saysMore;
}

/** @type {(form: Form) => boolean} */
function canBeSent({ scope, fields, button }) {
    const typed = fields.filter((field) => kindOf(field) === 'text' && !field.readOnly);
    if (button) return typed.length > 0 || scope.matches('form');
    return typed.length > 0 && typed[0].matches('input') && (scope.matches('form') || isBlank(typed[0]));
}

/** @type {() => Form[]} */
export function findForms() {
    const fields = findFields();
    const buttons = fields.length > 0 ? findButtons() : [];
    /** @type {Set<Element> | undefined} */
    let holders;
    const holdersOfButtons = () => {
        const found = new Set();
        for (const button of buttons.filter((each) => !formAround(each) && speaksOfSending(each)))
            closestOf(button, (outer) => found.add(outer) && outer === layerOf(button));
        return found;
    };
    const boxAround = (/** @type {Field} */ field) =>
        closestOf(field, (outer) => outer.localName !== 'html' && (holders ??= holdersOfButtons()).has(outer));
    const scopeOf = (/** @type {Field} */ field) =>
        formAround(field) ?? (isSearchField(field) ? field : (boxAround(field) ?? field));
    return [...Map.groupBy(fields, scopeOf)]
        .filter(([, own]) => !isSearch(own))
        .map(([scope, own]) => ({ scope, fields: own, button: buttonOf(scope, buttons) }))
        .filter(canBeSent);
}

/** Each form is listed as its first field, under the name of its button. */
export const findFormTargets = () =>
    findForms().map(({ fields, button }) => ({
        element: fields.find((field) => kindOf(field) === 'text') ?? fields.find(isDrawn) ?? button ?? fields[0],
        name: button ? titleOf(button) : 'Enter',
    }));
