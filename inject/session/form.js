// Finds a page's sign-in form, or the control that opens it.
import { shownBlocks } from '../collector/scan.js';
import { accessibleName, wordsOf } from '../element/name.js';
import { controlsOfKind } from '../element/role.js';
import { closestOf, frameAround, isWithin, parentOf, queryAll, rootOf, tidy } from '../element/tree.js';
import { isAccessible, isOnPage, isOpaque, isVisible } from '../element/visibility.js';
import { resolveUrl } from '../gatherers/common.js';
import { part, pattern, word } from '../words.js';
import { accountMenu, besideSignIn, next, proceed, signIn, signOut, signUp, userName } from '../../model/words.json';

export const SIGN_IN = pattern(() => word(signIn));
// An icon font's name may be joined to the label, as in "exit_to_appSign out".
export const SIGN_OUT = pattern(() => `${word(signOut)}|${part(signOut.en)}\\b`);
export const CLICKABLE = `a, [onclick], ${controlsOfKind('link', 'button', 'opener')}`;

/** @type {(selector: string) => HTMLElement[]} Not those in frames: signing in there takes a recording. */
export const shownElements = (selector) =>
    queryAll(document, selector)
        .filter((element) => element instanceof HTMLElement)
        .filter((element) => !frameAround(element))
        .filter(isVisible);

const NAME_WORDS = pattern(() => `${part(userName)}|^name$`);

/** @type {(element: Element) => element is HTMLInputElement} */
const isTextField = (element) =>
    element instanceof HTMLInputElement &&
    ['text', 'email', 'tel', 'number'].includes(element.type) &&
    !element.closest('[role=search], search') &&
    !/search|captcha|one-time|otp/i.test(`${element.name} ${element.id} ${element.autocomplete}`);

/** @type {(element: Element) => boolean} */
export const isNameField = (element) =>
    isTextField(element) &&
    [element.type, element.autocomplete, element.name, element.id, accessibleName(element)].some((hint) =>
        NAME_WORDS.test(hint),
    );

/** @typedef {{name?: HTMLInputElement, password?: HTMLInputElement, submit?: HTMLElement}} SignInForm */

const GO_ON = pattern(() => `^${word(next, proceed)}`);
const SIGN_UP = pattern(() => word(signUp));
const ASIDE = pattern(() => `${word(besideSignIn)}|(with|using|via) (?!e-?mail|password|user)`);
const ACCOUNT_MENU = pattern(() => `^${word(accountMenu)}$`);
const ALERTS =
    '[role=alert], [aria-live=assertive], [class*=error i], [class*=danger i], [class*=invalid i], [id*=error i], [id*=fail i]';
const MAX_LINES = 500;

/** A field that waits unseen for a later step, or for a robot, is not to be filled. */
const usableFields = () =>
    shownElements('input')
        .filter((field) => field instanceof HTMLInputElement)
        .filter((field) => {
            const { width, height } = field.getBoundingClientRect();
            return width > 4 && height > 4 && isOnPage(field) && isOpaque(field) && isAccessible(field);
        });

/**
 * Those of `candidates` that are in the smallest box around `field` that has any, within its form.
 * @type {<T extends Element>(field: HTMLInputElement, candidates: T[]) => T[]}
 */
function nearest(field, candidates) {
    const own = candidates.filter((other) => (Reflect.get(other, 'form') ?? field.form) === field.form);
    const box = closestOf(parentOf(field), (outer) => own.some((other) => isWithin(other, outer)));
    return own.filter((other) => box && isWithin(other, box));
}

/** @type {(field: HTMLInputElement) => HTMLElement | undefined} */
function submitOf(field) {
    const controls = shownElements(CLICKABLE).filter((control) => !ASIDE.test(wordsOf(control)));
    const buttons = controls.filter(
        (control) => !control.matches('a[href]:not([href^="#"], [href^="javascript:"]), [role=tab]'),
    );
    const isNamed = (/** @type {Element} */ button) => SIGN_IN.test(wordsOf(button)) || GO_ON.test(wordsOf(button));
    const submitsForm = (/** @type {any} */ button) => button.form === field.form && button.type === 'submit';
    const submits = field.form ? buttons.filter(submitsForm) : [];
    if (submits.length > 0) return submits.find(isNamed) ?? submits[0];
    const precedes = (/** @type {Element} */ button) =>
        rootOf(field) === rootOf(button) && field.compareDocumentPosition(button) & Node.DOCUMENT_POSITION_PRECEDING;
    const later = buttons.filter((button) => !precedes(button));
    const worded = later.filter((button) => wordsOf(button) && button.matches('button, input'));
    return nearest(field, later.filter(isNamed))[0] ?? nearest(field, worded)[0];
}

/** @type {() => SignInForm} */
function findForm() {
    const fields = usableFields();
    const passwords = fields.filter((field) => field.type === 'password' || field.autocomplete === 'current-password');
    const texts = fields.filter(
        (field) => isTextField(field) && !passwords.includes(field) && !field.readOnly && !field.disabled,
    );
    const withPassword = passwords
        .filter((password) => !password.form || passwords.filter(({ form }) => form === password.form).length === 1)
        .map((password) => {
            const before = texts.filter(
                (field) => fields.indexOf(field) < fields.indexOf(password) && field.form === password.form,
            );
            const close = nearest(password, before);
            return { password, name: close.findLast(isNameField) ?? close.at(-1), submit: submitOf(password) };
        })
        .filter(({ submit }) => !submit || SIGN_IN.test(wordsOf(submit)) || !SIGN_UP.test(wordsOf(submit)));
    if (withPassword.length > 0)
        return withPassword.find(({ submit }) => submit && SIGN_IN.test(wordsOf(submit))) ?? withPassword[0];

    // A lone address field may be a newsletter's, which must not be sent.
    const headings = shownElements('h1, h2, legend').map((heading) => wordsOf(heading));
    const topics = [document.title, location.pathname, location.hash, ...headings];
    const mayGoOn = texts.length === 1 || topics.some((text) => SIGN_IN.test(text));
    const firstSteps = texts.filter(isNameField).map((name) => ({ name, submit: submitOf(name) }));
    const isSignIn = (/** @type {SignInForm} */ { name, submit }) => {
        const label = submit ? wordsOf(submit) : '';
        const isMarked = /username/.test(name?.autocomplete ?? '');
        return !SIGN_UP.test(label) && (isMarked || SIGN_IN.test(label) || (GO_ON.test(label) && mayGoOn));
    };
    return firstSteps.find(isSignIn) ?? {};
}

/** @type {(pressed: string[]) => HTMLElement | undefined} */
function findOpener(pressed) {
    const controls = shownElements(CLICKABLE).filter(
        (control) => !pressed.includes(wordsOf(control)) && !SIGN_OUT.test(wordsOf(control)),
    );
    const named = controls
        .filter((control) => SIGN_IN.test(wordsOf(control)))
        .sort((a, b) => wordsOf(a).length - wordsOf(b).length);
    return (
        named[0] ??
        controls.find((control) =>
            ['href', 'id', 'data-testid'].some((name) => SIGN_IN.test(control.getAttribute(name) ?? '')),
        ) ??
        controls.find((control) => ACCOUNT_MENU.test(wordsOf(control)))
    );
}

/**
 * `alert` and `news` are text that is not among `known`, the lines from before the form was sent.
 * @param {{known: string[], pressed: string[]}} options
 */
export function surveySignIn({ known, pressed }) {
    const { name, password, submit } = findForm();
    const form = (password ?? name)?.form;
    const lines = shownBlocks()
        .map(({ text }) => tidy(text, 200))
        .filter(Boolean);
    const news = lines.filter((line) => !known.includes(line));
    const alerts = shownElements(ALERTS).map((element) => tidy(element.innerText));
    const opener = findOpener(pressed);
    return {
        hasName: name !== undefined,
        hasPassword: password !== undefined,
        action: resolveUrl(
            (submit && submit.getAttribute('formaction')) ?? (form ? form.getAttribute('action') : null),
        ),
        opener: opener && wordsOf(opener),
        lines: lines.slice(0, MAX_LINES),
        alert:
            news.find((line) => alerts.some((text) => text.includes(line))) ??
            (name?.value ? name.validationMessage || null : null),
        news: tidy(news.slice(0, 2).join(' '), 200) || null,
    };
}

/** @param {import('../action/approach.js').Details} details */
export const findSignInPart = ({ signIn = 'opener', pressed = [] }) =>
    signIn === 'opener' ? findOpener(pressed) : findForm()[signIn];
