// Learns what the page changes by itself, such as clocks and tickers, so that it is not taken for an action's effect.
import { askHook, scheduledWork } from '../collector/ask_hook.js';
import { sleep } from '../collector/motion.js';
import { isElement, isWording, ownDocuments, windowOf } from '../element.js';

/** @type {WeakSet<Node>} */
const restless = new WeakSet();
/** @type {WeakMap<Node, Set<string>>} The sorts of child that come and go in it. Its other children are still. */
const comings = new WeakMap();

/** @type {(element: Element) => string} */
const sortOf = (element) =>
    [
        element.localName,
        element.id.replace(/\d+/g, ''),
        element.getAttribute('class'),
        element.hasAttribute('style'),
    ].join();

/** @type {(element: Element) => boolean} */
export const isRestless = (element) =>
    restless.has(element) || Boolean(element.parentNode && comings.get(element.parentNode)?.has(sortOf(element)));

/** @param {MutationRecord} record */
function noteChange({ type, target, addedNodes, removedNodes }) {
    if (type !== 'childList') restless.add(target instanceof Text ? (target.parentNode ?? target) : target);
    for (const node of [...addedNodes, ...removedNodes]) {
        if (isElement(node)) comings.set(target, (comings.get(target) ?? new Set()).add(sortOf(node)));
        else if (isWording(node)) restless.add(target);
    }
}

/** @type {(idleMs: number) => Promise<boolean>} Gives whether the page changed, or was about to. */
export async function watchIdlePage(idleMs) {
    let isBusy = scheduledWork().long > 0;
    const observer = new MutationObserver((records) => {
        isBusy = true;
        records.forEach(noteChange);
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

/** How long until the timers that have been set since are due. */
export const msUntilDue = () => Math.max(...ownDocuments().map((page) => askHook('due', windowOf(page)) ?? 0));

/** Gives whether any was overdue. */
export const resumeTimers = () => ownDocuments().filter((page) => askHook('resume', windowOf(page)) > 0).length > 0;
