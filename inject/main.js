// The entry of the isolated world. It runs in every document, so a module does no work until it is called.
import { shieldForms, shieldFormsInShadowRoots } from './element.js';
import { JsonText } from './text.js';
import * as functions from './functions.js';

// The C side calls this one as each document starts.
export { answerAboutLinks } from './gatherers/links.js';

shieldFormsInShadowRoots();

/** @type {(name: keyof typeof functions, argument: never) => unknown} For an element, which JSON cannot hold. */
export function callForObject(name, argument) {
    shieldForms();
    return functions[name](argument);
}

/** @type {(name: keyof typeof functions, argument: never) => Promise<string>} */
export async function call(name, argument) {
    const answer = await callForObject(name, argument);
    return (answer instanceof JsonText ? answer : new JsonText(answer)).text;
}
