// What signing in and out are called, and the controls that may be so called.
import { controlsOfKind } from '../element/role.js';
import { queryAll } from '../element/tree.js';
import { isVisible } from '../element/visibility.js';
import { part, pattern, word } from '../words.js';
import { signIn, signOut } from '../../model/words.json';

export const SIGN_IN = pattern(() => word(signIn));
// An icon font's name may be joined to the label, as in "exit_to_appSign out".
export const SIGN_OUT = pattern(() => `${word(signOut)}|${part(signOut.en)}\\b`);
export const CLICKABLE = `a, [onclick], ${controlsOfKind('link', 'button', 'opener')}`;

/** @type {(selector: string) => HTMLElement[]} */
export const shownElements = (selector) =>
    queryAll(document, selector)
        .filter((element) => element instanceof HTMLElement)
        .filter(isVisible);
