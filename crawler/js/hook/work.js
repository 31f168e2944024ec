// Keeps count of the work that the page has begun and that no request shows, and tells the collector.
/* exported counts, pendingWork, beginWork, endWork, ticket, untilSettled, countBackgroundWork, reportWork */

/** @type {Record<string, 'short' | 'long'>} */
const pendingWork = Object.create(null);
const counts = { short: 0, long: 0, activity: 0, observers: 0, tickets: 0, workers: 0, isStopped: false };
let isAwaited = false;

/** @type {(key: string, kind: 'short' | 'long') => void} */
function beginWork(key, kind) {
    pendingWork[key] = kind;
    counts[kind]++;
}

/** @type {(key: string) => void} */
function endWork(key) {
    if (!pendingWork[key]) return;
    counts[pendingWork[key]]--;
    counts.activity++;
    delete pendingWork[key];
    if (counts.short === 0 && isAwaited) dispatch(window, new builtIn.Event('sitecheck-idle'));
}

/**
 * Begins a piece of work, and returns what ends it.
 * @type {() => () => void}
 */
function ticket() {
    const key = `ticket${counts.tickets++}`;
    beginWork(key, 'short');
    return () => endWork(key);
}

/** @type {Trap} */
const untilSettled = (original, self, args) => apply(original, self, args).finally(ticket());

/** @type {(...events: string[]) => Trap} */
const untilEvent =
    (...events) =>
    (original, self, args) => {
        const request = apply(original, self, args);
        const done = ticket();
        for (const name of events) listen(request, name, done);
        return request;
    };

function countBackgroundWork() {
    for (const name of ['json', 'text', 'blob', 'arrayBuffer']) wrap(Response.prototype, name, untilSettled);
    for (const name of ['instantiate', 'instantiateStreaming']) wrap(WebAssembly, name, untilSettled);
    wrap(IDBFactory.prototype, 'open', untilEvent('success', 'error', 'blocked'));
    wrap(IDBDatabase.prototype, 'transaction', untilEvent('complete', 'abort'));
    // React renders in slices that it chains by messages, without touching the DOM in between.
    wrap(MessagePort.prototype, 'postMessage', (original, self, args) => {
        counts.activity++;
        return apply(original, self, args);
    });
}

function reportWork() {
    listen(window, 'sitecheck-ask', () => {
        isAwaited = counts.short > 0;
        const detail = `${counts.short} ${counts.long} ${counts.activity} ${counts.observers}`;
        dispatch(window, new builtIn.CustomEvent('sitecheck-counts', { detail }));
    });
}
