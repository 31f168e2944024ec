// Counts the page's unfinished work that is no request, such as timers, so that settling can wait for it.
import { answer } from './answers.js';
import { apply, builtIn, dispatch, listen, wrap } from './built_ins.js';
import { SHORT_TIMER_MS } from './timers.js';
/** @import { Trap } from './built_ins.js' */

/** @typedef {'short' | 'long' | 'abandoned'} WorkKind The last goes on, but is no longer waited for. */

/** @type {Record<string, WorkKind>} */
export const pendingWork = Object.create(null);
export const counts = {
    short: 0,
    long: 0,
    abandoned: 0,
    activity: 0,
    observers: 0,
    tracked: 0,
    workers: 0,
    isStopped: false,
};
let isAwaited = false;

/** @type {(key: string, kind: WorkKind) => void} */
export function beginWork(key, kind) {
    pendingWork[key] = kind;
    counts[kind]++;
}

/** @type {(key: string) => void} */
export function endWork(key) {
    const kind = pendingWork[key];
    if (!kind) return;
    counts[kind]--;
    delete pendingWork[key];
    if (kind === 'abandoned') return;
    counts.activity++;
    if (counts.short === 0 && isAwaited) dispatch(window, new builtIn.Event('sitecheck-idle'));
}

/** @type {(key: string) => void} */
export function abandonWork(key) {
    if (pendingWork[key] !== 'short') return;
    endWork(key);
    beginWork(key, 'abandoned');
}

/**
 * Begins a piece of work, and returns what ends it.
 * @type {(patienceMs?: number) => () => void}
 */
export function trackWork(patienceMs) {
    const key = `trackWork${counts.tracked++}`;
    beginWork(key, 'short');
    if (patienceMs) builtIn.setTimeout(() => abandonWork(key), patienceMs);
    return () => endWork(key);
}

/** @type {Trap} */
export const untilSettled = (original, self, args) => apply(original, self, args).finally(trackWork());

/** @type {(...events: string[]) => Trap} */
const untilEvent =
    (...events) =>
    (original, self, args) => {
        const request = apply(original, self, args);
        const done = trackWork();
        for (const name of events) listen(request, name, done);
        return request;
    };

export function countBackgroundWork() {
    for (const name of ['json', 'text', 'blob', 'arrayBuffer']) wrap(Response.prototype, name, untilSettled);
    for (const name of ['instantiate', 'instantiateStreaming']) wrap(WebAssembly, name, untilSettled);
    wrap(IDBFactory.prototype, 'open', untilEvent('success', 'error', 'blocked'));
    wrap(IDBDatabase.prototype, 'transaction', untilEvent('complete', 'abort'));
    wrap(Reflect.get(window, 'Scheduler')?.prototype, 'postTask', (original, self, args) =>
        args[1]?.delay > SHORT_TIMER_MS ? apply(original, self, args) : untilSettled(original, self, args),
    );
    // React renders in slices that it chains by messages, without touching the DOM in between.
    wrap(MessagePort.prototype, 'postMessage', (original, self, args) => {
        counts.activity++;
        return apply(original, self, args);
    });
}

export function reportWork() {
    answer('work', () => {
        isAwaited = counts.short > 0;
        return counts;
    });
}
