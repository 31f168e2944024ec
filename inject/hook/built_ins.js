// The hook runs in the page's own world, before its scripts. These are the built-ins that it needs, since the page may
// replace any of them later, or hide one with the name of a field or an image.

export const apply = Reflect.apply;
const { querySelectorAll } = Document.prototype;
export const builtIn = {
    CustomEvent,
    Event,
    Number,
    addEventListener: EventTarget.prototype.addEventListener,
    clearTimeout: clearTimeout.bind(window),
    construct: Reflect.construct,
    contains: Node.prototype.contains,
    describeProperty: Object.getOwnPropertyDescriptor,
    dispatchEvent: EventTarget.prototype.dispatchEvent,
    exec: RegExp.prototype.exec,
    getAttribute: Element.prototype.getAttribute,
    hasAttribute: Element.prototype.hasAttribute,
    includes: String.prototype.includes,
    keys: Object.keys,
    max: Math.max,
    now: performance.now.bind(performance),
    preventDefault: Event.prototype.preventDefault,
    /** @type {(selector: string) => NodeListOf<HTMLElement>} A frame's window may get a second document. */
    queryDocument: (selector) => apply(querySelectorAll, document, [selector]),
    queueMicrotask: queueMicrotask.bind(window),
    requestAnimationFrame: requestAnimationFrame.bind(window),
    setTimeout: setTimeout.bind(window),
    sourceOf: Function.prototype.toString,
    startsWith: String.prototype.startsWith,
    stopImmediatePropagation: Event.prototype.stopImmediatePropagation,
};

/** @typedef {(original: Function, self: any, args: any[]) => any} Trap */

/** @type {(owner: any, name: string, trap: Trap) => void} */
export function wrap(owner, name, trap) {
    if (owner?.[name]) owner[name] = new Proxy(owner[name], { apply: trap });
}

/** @type {(owner: any, name: string, watcher: (args: any[], self: any) => unknown) => void} Calls `watcher` first. */
export const onCall = (owner, name, watcher) =>
    wrap(owner, name, (original, self, args) => {
        watcher(args, self);
        return apply(original, self, args);
    });

/** @type {(owner: any, name: string, allows: (args: any[]) => boolean) => void} Other calls do nothing. */
export const allowOnly = (owner, name, allows) =>
    wrap(owner, name, (original, self, args) => (allows(args) ? apply(original, self, args) : undefined));

/** @type {(name: string, trap: (original: Function, args: any[], kind: Function) => object) => void} */
export function wrapConstructor(name, trap) {
    const globals = /** @type {any} */ (window);
    if (globals[name]) globals[name] = new Proxy(globals[name], { construct: trap });
}

/** @type {(owner: object, name: string, traps: {get?: Trap, set?: Trap}) => void} */
export function wrapAccessor(owner, name, { get, set }) {
    const property = Object.getOwnPropertyDescriptor(owner, name);
    if (get) wrap(property, 'get', get);
    if (set) wrap(property, 'set', set);
    if (property) Object.defineProperty(owner, name, property);
}

/** @type {(target: EventTarget, name: string, listener: (event: Event) => void, options?: AddEventListenerOptions) => void} */
export const listen = (target, name, listener, options) =>
    apply(builtIn.addEventListener, target, [name, listener, options]);

/** @type {(target: EventTarget, event: Event) => boolean} */
export const dispatch = (target, event) => apply(builtIn.dispatchEvent, target, [event]);

/** @type {Record<string, ((target: EventTarget, listener: unknown) => unknown)[]>} */
const listenerWatchers = Object.create(null);

/**
 * Calls `watcher` whenever the page starts to listen for one of these events.
 * @type {(names: string[], watcher: (target: EventTarget, listener: unknown) => unknown) => void}
 */
export function onListener(names, watcher) {
    for (const name of names) (listenerWatchers[name] ??= []).push(watcher);
}

export function watchListeners() {
    onCall(EventTarget.prototype, 'addEventListener', (args, self) => {
        const watchers = typeof args[0] === 'string' ? listenerWatchers[args[0]] : undefined;
        for (let i = 0; watchers && i < watchers.length; i++) watchers[i](self ?? window, args[1]);
    });
}
