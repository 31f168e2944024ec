// The guard's side in a document or a worker: it holds back what is no request, and so cannot be stopped from outside.
/* exported guardRealm */

/** @typedef {{armed: boolean, allowed: RegExp[]}} Guard */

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

/** @type {(scope: any) => Guard} */
function install(scope) {
    const guard = { armed: false, allowed: [] };
    for (const kind of [scope.WebSocket, scope.RTCDataChannel])
        replace(kind?.prototype, 'send', (original, self, args) =>
            holds(guard, self.url) ? undefined : Reflect.apply(original, self, args),
        );
    guardStreams(scope, guard);
    if (scope.document) guardWindow(scope, guard);
    return guard;
}

/**
 * Runs first before the realm's own scripts, which may keep a function for later, and again to arm it.
 * @param {any} scope
 * @param {string[] | null} allowed The globs of --allow-write, or null to leave it unarmed.
 */
function guardRealm(scope, allowed) {
    const key = Symbol.for('sitecheck guard');
    if (!Object.hasOwn(scope, key)) Object.defineProperty(scope, key, { value: install(scope) });
    const patternOf = (/** @type {string} */ glob) =>
        glob
            .replace(/[$()+.[\\\]^{|}]/g, '\\$&')
            .replaceAll('?', '.')
            .replaceAll('*', '.*');
    if (allowed)
        Object.assign(scope[key], { armed: true, allowed: allowed.map((glob) => RegExp(`^${patternOf(glob)}$`)) });
    return scope[key].armed;
}
