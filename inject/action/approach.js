// Finds an action's target, and tells browser/action/perform.c what to do next about it.
import { clickPointOf, isDisabled, isVisible, queryAll } from '../element.js';
import { findSignInPart } from '../session/form.js';
import { failedAssertion, findAll } from './recorded.js';
import { aimed, describeField } from './target.js';
import { approachListed } from './way.js';
/** @import { Listed } from './way.js' */

/**
 * @typedef {object} Details The fields of a Recorder's step, or a part of the sign-in form.
 * @property {'name' | 'password' | 'submit' | 'opener'} [signIn]
 * @property {string[]} [pressed] The openers of that form that have been tried.
 * @property {(string | string[])[]} [selectors]
 * @property {number} [offsetX]
 * @property {number} [offsetY]
 * @property {number} [x]
 * @property {number} [y]
 * @property {number} [count]
 * @property {'>=' | '==' | '<='} [operator]
 * @property {boolean} [visible]
 * @property {Record<string, string>} [attributes]
 * @property {object} [properties]
 * @property {string} [url]
 * @property {boolean} [exact]
 */

/**
 * @typedef {object} Move
 * @property {'act' | 'click' | 'escape' | 'settle' | 'wait' | 'end'} move `act` gives the action's input, and the next
 *     three clear the way to its target. `wait` tries again, and `end` does not.
 * @property {number} [x]
 * @property {number} [y]
 * @property {boolean} [isCovered]
 * @property {string} [problem] Why it cannot be done yet, or at all.
 * @property {object} [field] What kind of field the target is.
 * @property {object} [opener] The control that a `click` is on, if that is to reveal the target.
 */

const MAX_FRAME_WAIT_MS = 2000;

/**
 * The browser drops keys and clicks until a document has been drawn, which is late on a busy machine. A frame that is out
 * of view is never drawn, hence the limit.
 */
async function firstFrame() {
    if (performance.getEntriesByType('paint').length > 0) return;
    const limit = AbortSignal.timeout(MAX_FRAME_WAIT_MS);
    await new Promise((resolve) => {
        limit.onabort = resolve;
        requestAnimationFrame(() => requestAnimationFrame(resolve));
    });
}

/** @param {number} index Among the frames in the order in which they were attached. */
export function childFrame(index) {
    const frames = queryAll(document, 'iframe, frame').filter((frame) => frame.ownerDocument === document);
    const isAttached = (/** @type {Element} */ frame) =>
        index < window.length && Reflect.get(frame, 'contentWindow') === window[index];
    return frames.find(isAttached) ?? frames[index];
}

/** Differs after any navigation, also one within the document. */
export const documentStamp = () => ({
    stamp: [performance.timeOrigin, Reflect.get(window, 'navigation')?.currentEntry?.id, location.href].join(' '),
    isLoading: document.readyState === 'loading',
});

/** @type {(verb: string, selectors: (string | string[])[]) => Element | string} The element, or what is wrong. */
function usableElement(verb, selectors) {
    let problem = 'its element did not appear';
    for (const selector of selectors) {
        const found = findAll(selector);
        const element =
            found.find(isVisible) ?? (verb === 'change' ? found.find((each) => each.matches('select')) : null);
        if (element)
            return verb !== 'hover' && verb !== 'scroll' && isDisabled(element, 'native')
                ? 'its element stayed disabled'
                : element;
        if (found.length > 0) problem = 'its element stayed hidden';
    }
    return problem;
}

/** @type {(element: Element, details: Details) => Move} */
function aimAt(element, { offsetX = -1, offsetY = -1 }) {
    const point = () => clickPointOf(element, { offset: { x: offsetX, y: offsetY } });
    // A frame cannot tell whether it is itself in view.
    if (point().isCovered || window !== top)
        element.scrollIntoView({ block: 'center', inline: 'nearest', behavior: 'instant' });
    aimed.element = element;
    return { move: 'act', ...point(), field: describeField(element) };
}

/** @type {(verb: string, details: Details) => Move} */
function approachSignIn(verb, details) {
    const element = findSignInPart(details);
    if (!element) return { move: 'end', problem: 'the form has no such part' };
    if (isDisabled(element)) return { move: 'wait', problem: 'it stayed disabled' };
    const move = aimAt(element, details);
    if (verb !== 'click' || !move.isCovered) return move;
    // A cookie banner that lies over it is not to keep us out.
    element.click();
    return { move: 'end' };
}

/** @type {(verb: string, details: Details) => Move} */
function approachRecorded(verb, details) {
    const { selectors, x = 0, y = 0, url = '', exact } = details;
    /** @type {(problem: string | null) => Move} */
    const unless = (problem) => (problem === null ? { move: 'act' } : { move: 'wait', problem });
    if (verb === 'waitForElement') return unless(failedAssertion(details));
    if (verb === 'waitForURL') {
        const isThere = exact ? location.href === url : location.href.includes(url);
        return unless(isThere ? null : `the address stayed ${location.pathname}`);
    }
    const element = selectors ? usableElement(verb, selectors) : null;
    if (typeof element === 'string') return unless(element);
    if (verb === 'scroll') (element ?? window).scrollTo({ left: x, top: y, behavior: 'instant' });
    return element && verb !== 'scroll' ? aimAt(element, details) : { move: 'act' };
}

/** @param {{verb: string, control: Listed | null, details: Details, isFirstMove: boolean, barred: string[]}} action */
export async function approach({ verb, control, details, isFirstMove, barred }) {
    if (control) return approachListed(control, verb, isFirstMove, barred);
    if (!verb.startsWith('wait')) await firstFrame();
    return { ...documentStamp(), ...(details.signIn ? approachSignIn : approachRecorded)(verb, details) };
}
