// Notes the scripts that the page starts as workers. What becomes of their requests is reported only to the worker.
/* exported noteWorkerScripts */

const MAX_WORKER_SCRIPTS = 200;

/** @type {string[]} */
const workerScripts = [];

/** @type {(address: unknown) => void} */
function noteWorkerScript(address) {
    const href = URL.parse(`${address}`, document.baseURI)?.href;
    if (href && workerScripts.length < MAX_WORKER_SCRIPTS) workerScripts[workerScripts.length] = href;
}

function noteWorkerScripts() {
    /** @type {(result: object, args: unknown[]) => object} */
    const noting = (result, args) => {
        try {
            noteWorkerScript(args[0]);
        } catch {
            // The page has replaced a built-in, which must not stop its worker.
        }
        return result;
    };
    /** @type {any} */
    const global = window;
    for (const name of ['Worker', 'SharedWorker'].filter((kind) => global[kind]))
        global[name] = new Proxy(global[name], { construct: (original, args, kind) => noting(builtIn.construct(original, args, kind), args) });
    wrap(global.ServiceWorkerContainer?.prototype, 'register', (original, self, args) => noting(apply(original, self, args), args));
    wrap(global.Worklet?.prototype, 'addModule', (original, self, args) => noting(apply(original, self, args), args));
    listen(window, 'sitecheck-ask-workers', () => {
        for (let i = 0; i < workerScripts.length; i++) dispatch(window, new builtIn.CustomEvent('sitecheck-worker', { detail: workerScripts[i] }));
    });
}
