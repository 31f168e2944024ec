// The entry of the isolated world. It runs in every document, so a module does no work until it is called.
import { aimCamera, endPictures } from './collector/picture.js';
import { scrollThrough } from './collector/scroll.js';
import { settle } from './collector/settle.js';
import { stopPage } from './collector/shortcuts/stop_page.js';
import { nextFrame } from './collector/turns.js';
import { shieldForms, shieldFormsInShadowRoots } from './element/forms.js';
import { gather } from './gatherers/gather.js';
import { findViolations } from './gatherers/violations.js';
import { gatherLook, nextLookPart } from './look/look.js';
import { listControls } from './press/controls.js';
import { afterPress, beforePress, justAfterPress } from './press/effects.js';
import { nextMove } from './press/reach.js';
import { aimAtSignInControl, focusSignInField, surveySignIn } from './session/form.js';
import { sessionMarks } from './session/marks.js';
import { readStores } from './session/stores.js';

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
    nextMove,
    beforePress,
    justAfterPress,
    afterPress,
    sessionMarks,
    readStores,
    surveySignIn,
    focusSignInField,
    aimAtSignInControl,
};

shieldFormsInShadowRoots();

/**
 * Answers in JSON text, because the protocol refuses a value that holds a lone surrogate, as a page's text may.
 * @type {(name: keyof typeof functions, argument: never) => Promise<string>}
 */
export async function call(name, argument) {
    shieldForms();
    return JSON.stringify((await functions[name](argument)) ?? null);
}
