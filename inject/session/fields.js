// Tells the field for a visitor's name from the others.
import { accessibleName } from '../element/name.js';
import { tidy } from '../text.js';
import { part, pattern } from '../words.js';
import { userName } from '../../model/words.json';

const NAME_WORDS = pattern(() => `${part(userName)}|^name$`);

/** @type {(element: Element) => element is HTMLInputElement} */
export const isTextField = (element) =>
    element instanceof HTMLInputElement &&
    ['text', 'email', 'tel', 'number'].includes(element.type) &&
    !element.closest('[role=search], search') &&
    !/search|captcha|one-time|otp/i.test(`${element.name} ${element.id} ${element.autocomplete}`);

/** @type {(element: Element) => boolean} */
export const isNameField = (element) =>
    isTextField(element) &&
    [element.type, element.autocomplete, element.name, element.id, tidy(accessibleName(element))].some((hint) =>
        NAME_WORDS.test(hint),
    );
