// What a page shows that may tell a signed-in visitor from another.
import { shownBlocks } from '../collector/scan.js';
import { accessibleName, isShown, queryAll, tidy } from '../element.js';
import { CLICKABLE, SIGN_IN, SIGN_OUT, shownElements } from './form.js';

const MAX_TEXTS = 600;
const MAX_TEXT_CHARS = 80;
const MAX_SIGN_IN_CHARS = 30;

/** @type {(proof: string, text: string) => boolean} */
function showsProof(proof, text) {
    if (text.toLowerCase().includes(tidy(proof).toLowerCase())) return true;
    try {
        // "Menu" and "Address" are words, although they are tags too.
        return !/^[\p{L} ]+$/u.test(proof) && queryAll(document, proof).some(isShown);
    } catch {
        return false;
    }
}

/** @param {string | null} proof */
export function sessionSigns(proof) {
    const blocks = shownBlocks().map(({ text }) => text);
    const names = shownElements(CLICKABLE)
        .slice(0, MAX_TEXTS / 2)
        .map((control) => accessibleName(control));
    const texts = [...names, ...blocks].map((text) => tidy(text, MAX_TEXT_CHARS).replace(/\d+/g, '0'));
    const short = names.filter((name) => name.length <= MAX_SIGN_IN_CHARS);
    return {
        texts: [...new Set(texts)].filter(Boolean).slice(0, MAX_TEXTS),
        asksPassword: shownElements('input[type=password i]').length > 0,
        offersSignIn: short.some((name) => SIGN_IN.test(name)),
        offersSignOut: short.some((name) => SIGN_OUT.test(name)),
        showsProof: proof !== null && showsProof(proof, tidy([...blocks, ...names].join(' '), Infinity)),
    };
}
