// Asks the hook, which runs in the page's own world, what it has seen. The other side is hook/answers.js.
// Each frame has a hook of its own.
import { ownDocuments, windowOf } from '../element/tree.js';

/** @type {(question: string, about: Node | Window, onAnswer: (event: any) => unknown) => void} */
function ask(question, about, onAnswer) {
    const view = about instanceof Node ? windowOf(about) : about;
    view.addEventListener('sitecheck-answer', onAnswer, true);
    about.dispatchEvent(new Event(`sitecheck-ask-${question}`, { composed: true }));
    view.removeEventListener('sitecheck-answer', onAnswer, true);
}

/** @type {(question: string, about?: Node | Window) => any} Undefined where there is no hook. */
export function askHook(question, about = window) {
    let answer;
    ask(question, about, ({ detail }) => (answer = detail));
    return answer;
}

/** @type {(list: 'observed' | 'scrolled' | 'clicked' | 'hovered' | 'confirming') => EventTarget[]} */
export function watchedTargets(list) {
    const targets = new Set();
    for (const page of ownDocuments()) ask(list, windowOf(page), (event) => targets.add(event.composedPath()[0]));
    return [...targets];
}

/** @type {(pages?: Document[]) => Record<'short' | 'long' | 'abandoned' | 'activity' | 'observers' | 'frames', number>} See hook/work.js. */
export function scheduledWork(pages = ownDocuments()) {
    const all = pages.map((page) => askHook('work', windowOf(page)));
    const sum = (/** @type {string} */ name) => all.reduce((total, counts) => total + (counts?.[name] ?? 0), 0);
    return {
        short: sum('short'),
        long: sum('long'),
        abandoned: sum('abandoned'),
        activity: sum('activity'),
        observers: sum('observers'),
        frames: sum('frames'),
    };
}
