// Asks the hook, which runs in the page's own world, what it has seen.

/** @type {<T>(target: EventTarget, question: string, answer: string, read: (event: Event) => T) => T[]} */
function askHook(target, question, answer, read) {
    /** @type {ReturnType<typeof read>[]} */
    const answers = [];
    const hear = (/** @type {Event} */ event) => answers.push(read(event));
    addEventListener(answer, hear, true);
    target.dispatchEvent(new Event(question, { composed: true }));
    removeEventListener(answer, hear, true);
    return answers;
}

/**
 * Empty where there is no hook.
 * @type {(target: EventTarget, question: string, answer: string) => any[]}
 */
export const hookDetails = (target, question, answer) =>
    askHook(target, question, answer, (event) => /** @type {CustomEvent} */ (event).detail);

/** @type {(target: EventTarget, question: 'drawn' | 'routes') => number | undefined} */
export const askView = (target, question) => hookDetails(target, `sitecheck-ask-${question}`, 'sitecheck-view')[0];

/** @type {(list: 'observed' | 'scrolled' | 'clicked' | 'confirming') => EventTarget[]} */
export const watchedTargets = (list) => [
    ...new Set(askHook(window, `sitecheck-ask-${list}`, `sitecheck-${list}`, (event) => event.composedPath()[0])),
];

export function scheduledWork() {
    /** @type {string[]} */
    const [detail = '0 0 0 0 0'] = hookDetails(window, 'sitecheck-ask', 'sitecheck-counts');
    const [short, long, activity, observers, abandoned] = detail.split(' ').map(Number);
    return { short, long, activity, observers, abandoned };
}
