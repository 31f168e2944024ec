// What the page's scripts do with its links.
import { answer, answerWithTargets } from './answers.js';
import { apply, builtIn, dispatch, listen, onCall, onListener } from './built_ins.js';

const { add: addToSet, has: isInSet } = WeakSet.prototype;
const handledTargets = new WeakSet();

/** Notes the links that have a handler of their own, which the isolated world cannot see. */
export function noteLinkHandlers() {
    onListener(['click'], (target) => apply(addToSet, handledTargets, [target]));
    answer('handled', (event) => {
        const link = /** @type {any} */ (event.composedPath()[0]);
        // React sets onclick beside its own handler; Solid and Svelte keep theirs in these properties.
        return !!(link.onclick || link.$$click || link.__click) || apply(isInSet, handledTargets, [link]);
    });
}

const MAX_LISTENERS = 200000;
/** How a delegated handler tests what was clicked: by a selector, a class, an attribute or a data attribute. */
const TEST = /\.(closest|matches|is|contains|hasClass|hasAttribute|getAttribute)\(\s*(["'`])(.+?)\2|\.dataset\.(\w+)/g;
/** The parts of a selector that fit ordinary links. A handler for those asks "Leave without saving?". */
const ANY_LINK = /.*[\s>+~](?![^[(]*[\])])|:not\(.*\)|\[(href\^?|target|rel|download)(=.*?)?\]/g;

/** @type {any} */
const globals = window;
/** @type {Record<string, string | null>} The answers of codeBeforeConfirm, since many links may share one handler. */
const codeRead = Object.create(null);

/** @type {(handler: unknown) => string} */
const codeOf = (handler) => (typeof handler === 'function' ? apply(builtIn.sourceOf, handler, []) : '');

/** @type {(code: string) => string | null} Up to its call of `confirm`, or of a global function that calls that. */
function codeBeforeConfirm(code) {
    const calls = /(?<![\w$])([\w$]+)\(/g;
    for (let call; (call = apply(builtIn.exec, calls, [code]));) {
        const called = code[call.index - 1] === '.' ? '' : codeOf(builtIn.describeProperty(window, call[1])?.value);
        if (apply(builtIn.includes, call[0] + called, ['confirm('])) return code.slice(0, call.index);
    }
    return null;
}

/** @type {(code: string) => string | undefined} The last test in the code, as a selector. */
function selectorTestedBy(code) {
    const [, method = '', , text, data] = [...code.matchAll(TEST)].pop() ?? [];
    if (data) return `[data-${data.replace(/[A-Z]/g, '-$&').toLowerCase()}]`;
    if (method.endsWith('Attribute')) return `[${text}]`;
    return /^(contains|hasClass)$/.test(method) ? `.${text}` : text;
}

/** @type {(send: (link: EventTarget) => void, target: any, handler: unknown, delegatedTo?: string) => void} */
function sendIfConfirming(send, target, handler, delegatedTo) {
    const source = typeof handler === 'string' ? handler : codeOf(handler);
    const code = source in codeRead ? codeRead[source] : (codeRead[source] = codeBeforeConfirm(source));
    if (code === null) return;
    try {
        if (target instanceof HTMLAnchorElement) return send(target);
        const selectors = (delegatedTo ?? selectorTestedBy(code) ?? '').split(',');
        const specific = selectors.filter((selector) => /[.#[]/.test(selector.trim().replace(ANY_LINK, '')));
        for (const link of (target === window ? document : target).querySelectorAll(`a:is(${specific})`)) send(link);
    } catch {
        // The page has replaced a built-in, or the target is no node. An error of ours must not pass for the page's.
    }
}

/** @type {(owner: any, prefix: string, member: string) => any} A library's own property, whose name ends at random. */
function propertyOf(owner, prefix, member) {
    const keys = builtIn.keys(owner);
    for (let i = 0; i < keys.length; i++)
        if (apply(builtIn.startsWith, keys[i], [prefix]) && owner[keys[i]]?.[member]) return owner[keys[i]];
}

/** @type {(send: (link: EventTarget) => void, target: EventTarget, listener: any) => void} */
function readListener(send, target, listener) {
    // Vue and jQuery listen with a function of their own, and keep the page's beside it.
    sendIfConfirming(send, target, listener?.value ?? listener);
    const events = propertyOf(target, 'jQuery', 'events')?.events ?? globals.jQuery?._data?.(target, 'events');
    for (let i = 0; i < events?.click?.length; i++)
        sendIfConfirming(send, target, events.click[i].handler, events.click[i].selector);
}

/** @type {(send: (link: EventTarget) => void, link: any) => void} */
function readLink(send, link) {
    // Reading `onclick` would compile an attribute's code, and report its errors. The others are Solid's and Svelte's.
    const handler = apply(builtIn.getAttribute, link, ['onclick']) ?? link.$$click ?? link.__click ?? link.onclick;
    if (!handler) return;
    sendIfConfirming(send, link, handler);
    // React keeps it in the props of the link, or of a component that draws it, such as a router's <Link>.
    let fiber = propertyOf(link, '__reactFiber$', 'stateNode');
    for (; fiber && (fiber.stateNode === link || typeof fiber.type !== 'string'); fiber = fiber.return)
        sendIfConfirming(send, link, fiber.memoizedProps?.onClick);
}

/** Finds the links whose click handler calls `confirm`, by reading the handlers' code. Clicking to find out would act. */
export function noteConfirmingLinks() {
    /** @type {[EventTarget, unknown][]} */
    const listeners = [];
    onListener(['click'], (target, listener) => {
        if (listeners.length < MAX_LISTENERS) listeners[listeners.length] = [target, listener];
    });
    answerWithTargets('confirming', [], (send) => {
        for (let i = 0; i < listeners.length; i++) readListener(send, listeners[i][0], listeners[i][1]);
        const links = builtIn.queryDocument('a[href]');
        for (let i = 0; i < links.length; i++) readLink(send, links[i]);
    });
}

const { Request, URL } = window;

/**
 * A script may fetch the address of one of the page's links, before the crawl has seen that link. So the traffic policy is
 * told about the link in the fragment of the address, which the browser shows to us and sends to no server.
 */
export function describeFetchedLinks() {
    let described = '';
    listen(window, 'sitecheck-link', (event) => (described = /** @type {CustomEvent} */ (event).detail));
    /** @type {(address: any) => unknown} */
    const describe = (address) => {
        const isRequest = address instanceof Request && address.method === 'GET';
        if (!isRequest && typeof address !== 'string' && !(address instanceof URL)) return address;
        described = '';
        const detail = `${isRequest ? address.url : address}`;
        dispatch(window, new builtIn.CustomEvent('sitecheck-ask-link', { detail }));
        if (described === '') return address;
        return isRequest ? new Request(described, address) : described;
    };
    /** @type {(args: any[], index: number) => void} */
    const describeArgument = (args, index) => {
        try {
            if (index < args.length) args[index] = describe(args[index]);
        } catch {
            // It only inherits from Request or URL, as a polyfill's or a proxy may. The call gets it as it is.
        }
    };
    onCall(window, 'fetch', (args) => describeArgument(args, 0));
    onCall(XMLHttpRequest.prototype, 'open', (args) => describeArgument(args, 1));
}
