// The guard's side in a document or a worker: it holds back what is no request, and so cannot be stopped from outside.

/** @typedef {{armed: boolean, allowed: RegExp[], devSocket: RegExp}} Guard */

/** @type {(what: 'held' | 'asked' | `open ${string}`) => void} */
const tell = (what) => Reflect.get(globalThis, 'sitecheckGuard')?.(what);

/** @type {(owner: any, name: string, trap: (original: Function, self: any, args: any[]) => any) => void} */
function replace(owner, name, trap) {
    if (owner?.[name]) owner[name] = new Proxy(owner[name], { apply: trap });
}

/** @type {(guard: Guard, url: string | undefined) => boolean} */
function holds(guard, url) {
    if (!guard.armed || (url && guard.allowed.some((path) => path.test(new URL(url).pathname)))) return false;
    tell('held');
    return true;
}

/** @type {(guard: Guard, socket: {url?: string, protocol: string}) => boolean} */
const isDevSocket = (guard, { url, protocol }) =>
    url !== undefined && [new URL(url).pathname, protocol].some((name) => guard.devSocket.test(name));

/** @type {(scope: any, guard: Guard) => void} */
function guardStreams(scope, guard) {
    const opened = scope.WebSocketStream && Object.getOwnPropertyDescriptor(scope.WebSocketStream.prototype, 'opened');
    if (!opened) return;
    const gates = new WeakMap();
    /** @type {(url: string, ends: {writable: WritableStream}) => object} */
    const gated = (url, ends) => {
        const gate = new TransformStream({
            transform: (message, out) => void (holds(guard, url) || out.enqueue(message)),
        });
        gate.readable.pipeTo(ends.writable).catch(() => {});
        return { ...ends, writable: gate.writable };
    };
    replace(opened, 'get', (original, self) => {
        if (!gates.has(self)) gates.set(self, Reflect.apply(original, self, []).then(gated.bind(null, self.url)));
        return gates.get(self);
    });
    Object.defineProperty(scope.WebSocketStream.prototype, 'opened', opened);
}

/** @type {(scope: any, guard: Guard) => void} */
function guardWindow(scope, guard) {
    for (const name of ['print', 'close'])
        replace(scope, name, (original, self, args) =>
            guard.armed ? tell('asked') : Reflect.apply(original, self, args),
        );
    for (const name of ['write', 'writeText'])
        replace(scope.Clipboard?.prototype, name, (original, self, args) =>
            guard.armed ? Promise.resolve(tell('asked')) : Reflect.apply(original, self, args),
        );
    // A new window would lend the page an unguarded WebSocket.
    replace(scope, 'open', (original, self, args) => {
        if (!guard.armed || /^_(self|top|parent)$/i.test(args[1])) return Reflect.apply(original, self, args);
        tell(`open ${URL.parse(args[0] ?? '', document.baseURI)}`);
        return null;
    });
    // These would also run if the connection to a remote browser broke, when nothing outside the page holds a request.
    const mayUnload = scope.document.featurePolicy?.allowsFeature('unload') !== false;
    for (const name of ['pagehide', 'visibilitychange', ...(mayUnload ? ['unload'] : [])])
        scope.addEventListener(
            name,
            (/** @type {Event} */ event) => guard.armed && event.stopImmediatePropagation(),
            true,
        );
    replace(scope, 'fetchLater', (original, self, args) =>
        holds(guard, undefined) ? { activated: false } : Reflect.apply(original, self, args),
    );
}

/** @type {(scope: any, devSocket: string) => Guard} */
function install(scope, devSocket) {
    const guard = { armed: false, allowed: [], devSocket: RegExp(devSocket) };
    for (const kind of [scope.WebSocket, scope.RTCDataChannel])
        replace(kind?.prototype, 'send', (original, self, args) =>
            !isDevSocket(guard, self) && holds(guard, self.url) ? undefined : Reflect.apply(original, self, args),
        );
    guardStreams(scope, guard);
    if (scope.document) guardWindow(scope, guard);
    return guard;
}

/**
 * Runs first before the page's or worker's own scripts, which may keep a function for later, and again to arm it.
 * @param {{allowed: string[] | null, devSocket: string}} options The globs of the sockets that may still send, or null to
 *     leave it unarmed; and the expression for a dev server's own socket.
 */
export default function guardScope({ allowed, devSocket }) {
    const scope = /** @type {any} */ (globalThis);
    const key = Symbol.for('sitecheck guard');
    if (!Object.hasOwn(scope, key)) Object.defineProperty(scope, key, { value: install(scope, devSocket) });
    const patternOf = (/** @type {string} */ glob) =>
        glob
            .replace(/[$()+.[\\\]^{|}]/g, '\\$&')
            .replaceAll('?', '.')
            .replaceAll('*', '.*');
    if (allowed)
        Object.assign(scope[key], { armed: true, allowed: allowed.map((glob) => RegExp(`^${patternOf(glob)}$`)) });
    return scope[key].armed;
}
