// The entry of the isolated world. It runs in every document, so a module does no work until it is called.
import { shieldForms, shieldFormsInShadowRoots } from './element/forms.js';
import * as functions from './functions.js';

// The C side calls this one as each document starts.
export { answerAboutLinks } from './collector/describe_link.js';

shieldFormsInShadowRoots();

/** @type {(name: keyof typeof functions, argument: never) => unknown} For an element, which JSON cannot hold. */
export function callForObject(name, argument) {
    shieldForms();
    return functions[name](argument);
}

/**
 * Answers in JSON text, because the protocol refuses a value that holds a lone surrogate, as a page's text may.
 * @type {(name: keyof typeof functions, argument: never) => Promise<string>}
 */
export async function call(name, argument) {
    return JSON.stringify((await callForObject(name, argument)) ?? null);
}
