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

/** @type {(node: Node) => number} When a script drew it, by performance.now(); 0 if the parser did. */
export const drawnAt = (node) => hookDetails(node, 'sitecheck-ask-drawn', 'sitecheck-view')[0] ?? 0;

/** @type {(list: 'observed' | 'scrolled' | 'clicked' | 'confirming') => EventTarget[]} */
export const watchedTargets = (list) => [
    ...new Set(askHook(window, `sitecheck-ask-${list}`, `sitecheck-${list}`, (event) => event.composedPath()[0])),
];

const NO_WORK = { short: 0, long: 0, abandoned: 0, activity: 0, observers: 0 };

/** @type {() => typeof NO_WORK} The counts of hook/work.js. */
export const scheduledWork = () => hookDetails(window, 'sitecheck-ask', 'sitecheck-counts')[0] ?? NO_WORK;
