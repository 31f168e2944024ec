// Learns what the page changes by itself, such as clocks and tickers, so that it is not taken for an action's effect.
import { askHook, scheduledWork } from '../collector/ask_hook.js';
import { sleep } from '../collector/motion.js';
import { ownDocuments, windowOf } from '../element.js';

/** @type {WeakSet<Node>} */
const restless = new WeakSet();

/** @type {(node: Node) => boolean} */
export const isRestless = (node) => restless.has(node);

/** @type {(idleMs: number) => Promise<boolean>} Gives whether the page changed, or was about to. */
export async function watchIdlePage(idleMs) {
    let isBusy = scheduledWork().long > 0;
    const observer = new MutationObserver((records) => {
        isBusy = true;
        for (const { target } of records) restless.add(target instanceof Text ? (target.parentNode ?? target) : target);
    });
    const changes = { childList: true, characterData: true, subtree: true, attributeFilter: ['style', 'src'] };
    for (const page of ownDocuments()) observer.observe(page, changes);
    await sleep(idleMs);
    observer.disconnect();
    return isBusy;
}

/** Holds up the timers that the page has set so far. */
export function pauseTimers() {
    for (const page of ownDocuments()) askHook('pause', windowOf(page));
}

/** Gives whether any was overdue. */
export const resumeTimers = () => ownDocuments().filter((page) => askHook('resume', windowOf(page)) > 0).length > 0;
