// Counts what the page expects of its workers as work, and notes their scripts: what becomes of those requests is
// reported only to the worker.
import { answer } from './answers.js';
import { apply, builtIn, listen, wrap, wrapConstructor } from './built_ins.js';
import { counts, trackWork, untilSettled } from './work.js';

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

export function watchWorkers() {
    watchStarts('Worker', (worker) => worker);
    watchStarts('SharedWorker', (worker) => worker.port);
    wrap(Worker.prototype, 'postMessage', (original, self, args) => {
        awaitAnswer(self);
        return apply(original, self, args);
    });
    wrap(window.ServiceWorkerContainer?.prototype, 'register', (original, self, args) => {
        noteWorkerScript(args[0]);
        return untilSettled(original, self, args);
    });
    wrap(window.Worklet?.prototype, 'addModule', (original, self, args) => {
        noteWorkerScript(args[0]);
        return apply(original, self, args);
    });
    answer('workers', () => workerScripts);
}
