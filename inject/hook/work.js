// Counts the page's unfinished work that is no request, such as timers, so that settling can wait for it.
import { answer } from './answers.js';
import { apply, builtIn, dispatch, listen, onCall, wrap, wrapConstructor } from './built_ins.js';
import { pausable } from './pause.js';
/** @import { Trap } from './built_ins.js' */

/** @typedef {'short' | 'long' | 'abandoned'} WorkKind The last goes on, but is no longer waited for. */

const SHORT_TIMER_MS = 1000;

/** @type {Record<string, WorkKind>} */
const pendingWork = Object.create(null);
export const counts = {
    short: 0,
    long: 0,
    abandoned: 0,
    activity: 0,
    observers: 0,
    frames: 0,
    tracked: 0,
    workers: 0,
    isStopped: false,
};
let isAwaited = false;

/** @type {(key: string, kind: WorkKind) => void} */
function beginWork(key, kind) {
    pendingWork[key] = kind;
    counts[kind]++;
}

/** @type {(key: string) => void} */
function endWork(key) {
    const kind = pendingWork[key];
    if (!kind) return;
    counts[kind]--;
    delete pendingWork[key];
    if (kind === 'abandoned') return;
    counts.activity++;
    if (counts.short === 0 && isAwaited) dispatch(window, new builtIn.Event('sitecheck-idle'));
}

/** @type {(key: string) => void} */
function abandonWork(key) {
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
const untilSettled = (original, self, args) => apply(original, self, args).finally(trackWork());

/** @type {(...events: string[]) => Trap} */
const untilEvent =
    (...events) =>
    (original, self, args) => {
        const request = apply(original, self, args);
        const done = trackWork();
        for (const name of events) listen(request, name, done);
        return request;
    };

function countBackgroundWork() {
    for (const name of ['json', 'text', 'blob', 'arrayBuffer']) wrap(Response.prototype, name, untilSettled);
    for (const name of ['instantiate', 'instantiateStreaming']) wrap(WebAssembly, name, untilSettled);
    wrap(IDBFactory.prototype, 'open', untilEvent('success', 'error', 'blocked'));
    wrap(IDBDatabase.prototype, 'transaction', untilEvent('complete', 'abort'));
    wrap(Reflect.get(window, 'Scheduler')?.prototype, 'postTask', (original, self, args) =>
        args[1]?.delay > SHORT_TIMER_MS ? apply(original, self, args) : untilSettled(original, self, args),
    );
    // React renders in slices that it chains by messages, without touching the DOM in between.
    onCall(MessagePort.prototype, 'postMessage', () => counts.activity++);
}

const LONG_TIMER_MS = 5000;
const BUDGET_MS = 1000;
// Every `await sleep()` passes a promise's resolver, and those all look alike.
const RESOLVER = 'function () { [native code] }';
const SLEEP_BUDGET_MS = 2000;
// Timers and frames are charged what they take on an idle machine, so that a busy one waits for just as many.
const SHORTEST_TIMER_MS = 4;
const FRAME_MS = 16;
const SLACK_MS = 50;
const IDLE_NUDGE_MS = 100;

/** @type {Record<string, {spent: number, due: number}>} */
const budgets = Object.create(null);

/**
 * Timers count as work, as long as they do not just keep repeating.
 * Each callback may hold the page up for a second in all, which ends carousels, polling and animations.
 * Timers that run side by side are charged once.
 * @type {(callback: Function, delay: number) => boolean}
 */
function withinBudget(callback, delay) {
    const { max, now, sourceOf } = builtIn;
    const source = apply(sourceOf, callback, []);
    const budget = (budgets[delay + source] ??= { spent: 0, due: 0 });
    const start = now();
    budget.spent += budget.due <= start ? delay : max(start + delay - budget.due, 0);
    budget.due = start + delay;
    return budget.spent <= max(source === RESOLVER ? SLEEP_BUDGET_MS : BUDGET_MS, delay) + SLACK_MS;
}

/**
 * On busy cores, a new tab may not start an idle period until it draws another frame, which a still page never does.
 * @type {(key: string) => void}
 */
function drawUntilIdle(key) {
    builtIn.setTimeout(() => {
        if (pendingWork[key]) builtIn.requestAnimationFrame(() => drawUntilIdle(key));
    }, IDLE_NUDGE_MS);
}

/**
 * An interval counts for as many ticks as fit into the budget.
 * @type {(schedule: string, cancel: string, family: string) => void}
 */
function countScheduled(schedule, cancel, family) {
    wrap(window, schedule, (original, self, args) => {
        if (counts.isStopped) return 0;
        if (family === 'frame') counts.frames++;
        const callback = args[0];
        const delay = family === 'timer' ? builtIn.max(builtIn.Number(args[1]) || 0, SHORTEST_TIMER_MS) : FRAME_MS;
        const isShort = delay <= SHORT_TIMER_MS;
        if (typeof callback !== 'function') return apply(original, self, args);
        const run = (args[0] = pausable(callback, delay));
        if (delay > LONG_TIMER_MS) return apply(original, self, args);
        const isCounted = withinBudget(callback, delay);
        if (!isCounted && !isShort) return apply(original, self, args);
        let ticksLeft = BUDGET_MS / delay;
        args[0] = (/** @type {any[]} */ ...values) => {
            if (schedule !== 'setInterval' || !isShort) endWork(family + id);
            else if (--ticksLeft < 1) abandonWork(family + id);
            return apply(run, window, values);
        };
        const id = apply(original, self, args);
        beginWork(family + id, !isCounted ? 'abandoned' : isShort ? 'short' : 'long');
        if (family === 'idle' && isCounted) drawUntilIdle(family + id);
        return id;
    });
    onCall(window, cancel, (args) => endWork(family + args[0]));
}

const WORKER_PATIENCE_MS = 1000;
const MAX_WORKER_SCRIPTS = 200;

/** @type {string[]} */
const workerScripts = [];

/** @type {(address: unknown) => void} */
function noteWorkerScript(address) {
    try {
        const href = URL.parse(`${address}`, document.baseURI)?.href;
        if (href && workerScripts.length < MAX_WORKER_SCRIPTS) workerScripts[workerScripts.length] = href;
    } catch {
        // The page has replaced a built-in, which must not stop its worker.
    }
}

/**
 * Nothing says whether a worker will answer at all.
 * @type {(worker: EventTarget) => void}
 */
function awaitAnswer(worker) {
    counts.workers++;
    const done = trackWork(WORKER_PATIENCE_MS);
    for (const name of ['message', 'error']) listen(worker, name, done, { once: true });
}

/** @type {(name: string, portOf: (worker: any) => EventTarget) => void} */
function watchStarts(name, portOf) {
    wrapConstructor(name, (original, args, kind) => {
        const worker = builtIn.construct(original, args, kind);
        noteWorkerScript(args[0]);
        awaitAnswer(portOf(worker));
        return worker;
    });
}

/**
 * Counts what the page expects of its workers as work, and notes their scripts: what becomes of those requests is
 * reported only to the worker.
 */
function watchWorkers() {
    watchStarts('Worker', (worker) => worker);
    watchStarts('SharedWorker', (worker) => worker.port);
    onCall(Worker.prototype, 'postMessage', (_, worker) => awaitAnswer(worker));
    wrap(window.ServiceWorkerContainer?.prototype, 'register', (original, self, args) => {
        noteWorkerScript(args[0]);
        return untilSettled(original, self, args);
    });
    onCall(window.Worklet?.prototype, 'addModule', (args) => noteWorkerScript(args[0]));
    answer('workers', () => workerScripts);
}

export function countWork() {
    countScheduled('setTimeout', 'clearTimeout', 'timer');
    countScheduled('setInterval', 'clearInterval', 'timer');
    countScheduled('requestAnimationFrame', 'cancelAnimationFrame', 'frame');
    countScheduled('requestIdleCallback', 'cancelIdleCallback', 'idle');
    countBackgroundWork();
    watchWorkers();
    answer('work', () => {
        isAwaited = counts.short > 0;
        return counts;
    });
}
