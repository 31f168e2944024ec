// The entry of the isolated world. It runs in every document, so a module does no work until it is called.
import { approach, childFrame, documentStamp } from './action/approach.js';
import { afterAction, beforeAction, justAfterAction } from './action/changes.js';
import { listControls } from './action/controls.js';
import { prepareField } from './action/field.js';
import { aimCamera, endPictures } from './collector/picture.js';
import { scrollThrough } from './collector/scroll.js';
import { settle } from './collector/settle.js';
import { stopPage } from './collector/shortcuts/stop_page.js';
import { nextFrame } from './collector/turns.js';
import { shieldForms, shieldFormsInShadowRoots } from './element/forms.js';
import { gather } from './gatherers/gather.js';
import { findViolations } from './gatherers/violations.js';
import { gatherLook, nextLookPart } from './look/look.js';
import { surveySignIn } from './session/form.js';
import { sessionSigns } from './session/signs.js';
import { readStores } from './session/stores.js';

// The C side calls this one as each document starts.
export { answerAboutLinks } from './collector/describe_link.js';

/** What the C side may call, with sc_step_call(). Each takes one JSON value and returns one. */
const functions = {
    settle,
    scrollThrough,
    nextFrame,
    stopPage,
    gather,
    findViolations,
    gatherLook,
    nextLookPart,
    aimCamera,
    endPictures,
    listControls,
    approach,
    childFrame,
    documentStamp,
    prepareField,
    beforeAction,
    justAfterAction,
    afterAction,
    sessionSigns,
    readStores,
    surveySignIn,
};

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
