// Counts what the page expects of its workers as work.
/* exported countWorkers */

const WORKER_PATIENCE_MS = 1000;

/**
 * Nothing says whether a worker will answer at all.
 * @type {(worker: EventTarget) => void}
 */
function awaitAnswer(worker) {
    counts.workers++;
    const done = ticket(WORKER_PATIENCE_MS);
    for (const name of ['message', 'error']) listen(worker, name, done, { once: true });
}

/** @type {(name: string, mouthOf: (worker: any) => EventTarget) => void} */
function awaitFirstAnswer(name, mouthOf) {
    wrapConstructor(name, (original, args, kind) => {
        const worker = builtIn.construct(original, args, kind);
        awaitAnswer(mouthOf(worker));
        return worker;
    });
}

function countWorkers() {
    awaitFirstAnswer('Worker', (worker) => worker);
    awaitFirstAnswer('SharedWorker', (worker) => worker.port);
    wrap(Worker.prototype, 'postMessage', (original, self, args) => {
        awaitAnswer(self);
        return apply(original, self, args);
    });
    wrap(window.ServiceWorkerContainer?.prototype, 'register', untilSettled);
}
