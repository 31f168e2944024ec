// Runs the script of a verb that takes several inputs, such as filling in a form. It starts once the mouse is over
// the target and the page has been looked at, and yields each input, which browser/action/script.c gives for real.
import { back } from './scripts/back.js';
import { choose } from './scripts/choose.js';
import { dismiss, escape } from './scripts/close.js';
import { hoverOver } from './scripts/hover.js';
import { tab } from './scripts/tab.js';
import { submit } from './scripts/submit.js';
import { type } from './scripts/type.js';
import { aimed } from './target.js';

/**
 * @typedef {object} Input Has one of `point`, `text`, `key` and `settles`.
 * @property {{x: number, y: number}} [point] Where the mouse goes.
 * @property {boolean} [clicks]
 * @property {string} [text] To type, key by key.
 * @property {string} [key] As in KeyboardEvent.key.
 * @property {boolean} [settles] Waits for what the inputs so far have set off.
 * @property {'filled' | 'sent' | 'password'} [form] Gives no input. A form is about to be filled in, or to be sent,
 *     perhaps with a password, and the guard is to hold back what that calls for.
 * @property {boolean} [waits] Gives no input, and only brings the context up to date.
 * @property {object} [control] What the input operates, so that the guard can hold back what its risk calls for.
 *
 * @typedef {object} Context
 * @property {Element} element The target.
 * @property {string | null} value To type or choose, if it suits this page.
 * @property {string[]} barred The selectors of --no-press.
 * @property {boolean} isCareful It is made alone on a fresh page, as on the other site.
 * @property {boolean} isPatient The action seemed to fall short, so it is worth a longer wait and another way.
 * @property {boolean} isInterrupted So far. The page has learnt of a request or a navigation that was held back.
 * @property {number} writes So far. How many requests were neither a GET nor a beacon.
 * @property {boolean} isLate So far. Half of --timeout is spent, and the script should come to its end.
 *
 * @typedef {AsyncGenerator<Input, void>} Inputs
 * @typedef {(context: Context) => Inputs} Script
 */

/** @type {Record<string, Script>} By the names of model/trail.c. */
const SCRIPTS = {
    tab,
    hoverOver,
    dismiss,
    escape,
    back,
    type,
    choose,
    submit,
};

/** @type {{context: Context, inputs: Inputs} | null} */
let running = null;

/** @param {Pick<Context, 'isInterrupted' | 'isLate' | 'writes'> | {}} progress */
export async function nextInput(progress) {
    if (!running) return {};
    Object.assign(running.context, progress);
    return (await running.inputs.next()).value ?? {};
}

/** @param {{verb: string} & Pick<Context, 'value' | 'barred' | 'isCareful' | 'isPatient'>} options */
export function startScript({ verb, ...options }) {
    const context = {
        ...options,
        element: aimed.element ?? document.body,
        isInterrupted: false,
        isLate: false,
        writes: 0,
    };
    running = { context, inputs: SCRIPTS[verb](context) };
    return nextInput({});
}
