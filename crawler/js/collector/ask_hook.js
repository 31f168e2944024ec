// Asks the hook, which runs in the page's own world, what it has counted.
/* exported askHook, scheduledWork */

/** @type {(question: string, answer: string, onAnswer: (event: Event) => void) => void} */
function askHook(question, answer, onAnswer) {
    addEventListener(answer, onAnswer, true);
    dispatchEvent(new Event(question));
    removeEventListener(answer, onAnswer, true);
}

function scheduledWork() {
    let detail = '0 0 0 0 0';
    askHook('sitecheck-ask', 'sitecheck-counts', (event) => (detail = /** @type {CustomEvent} */ (event).detail));
    const [short, long, activity, observers, abandoned] = detail.split(' ').map(Number);
    return { short, long, activity, observers, abandoned };
}
