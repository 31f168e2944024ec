// Asks the hook, which runs in the page's own world, what it has seen. The other side is hook/answers.js.

/** @type {(question: string, about: EventTarget, onAnswer: (event: any) => unknown) => void} */
function ask(question, about, onAnswer) {
    addEventListener('sitecheck-answer', onAnswer, true);
    about.dispatchEvent(new Event(`sitecheck-ask-${question}`, { composed: true }));
    removeEventListener('sitecheck-answer', onAnswer, true);
}

/** @type {(question: string, about?: EventTarget) => any} Undefined where there is no hook. */
export function askHook(question, about = window) {
    let answer;
    ask(question, about, ({ detail }) => (answer = detail));
    return answer;
}

/** @type {(list: 'observed' | 'scrolled' | 'clicked' | 'confirming') => EventTarget[]} */
export function watchedTargets(list) {
    const targets = new Set();
    ask(list, window, (event) => targets.add(event.composedPath()[0]));
    return [...targets];
}

/** @type {() => Record<'short' | 'long' | 'abandoned' | 'activity' | 'observers', number>} See hook/work.js. */
export const scheduledWork = () => askHook('work') ?? { short: 0, long: 0, abandoned: 0, activity: 0, observers: 0 };
