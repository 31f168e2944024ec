// Answers the questions of collector/ask_hook.js. The two worlds share only the DOM, so they talk through events.
import { builtIn, dispatch, listen } from './built_ins.js';

/** @type {(question: string, read: (asked: Event) => unknown) => void} The browser copies what `read` returns. */
export function answer(question, read) {
    const reply = (/** @type {Event} */ asked) =>
        dispatch(window, new builtIn.CustomEvent('sitecheck-answer', { detail: read(asked) }));
    listen(window, `sitecheck-ask-${question}`, reply, { capture: true });
}

/**
 * An element cannot be copied, so each is sent as the target of an event: those in `noted`, and those that
 * `findMore` passes to `send`.
 * @type {(question: string, noted: EventTarget[], findMore?: (send: (target: EventTarget) => void) => void) => void}
 */
export function answerWithTargets(question, noted, findMore) {
    const send = (/** @type {EventTarget} */ target) =>
        dispatch(target, new builtIn.Event('sitecheck-answer', { composed: true }));
    listen(window, `sitecheck-ask-${question}`, () => {
        for (let i = 0; i < noted.length; i++) send(noted[i]);
        findMore?.(send);
    });
}
