// Notes the links that have a handler of their own, which the collector's world cannot see.
import { apply, builtIn, listen, onListener } from './built_ins.js';
import { pointOut } from './watchers.js';

const { add: addToSet, has: isInSet } = WeakSet.prototype;
const handledTargets = new WeakSet();

/** @type {(handler: unknown) => string} */
const codeOf = (handler) => (typeof handler === 'function' ? apply(builtIn.sourceOf, handler, []) : '');

/**
 * Whether the code calls `confirm`, or a global function that does.
 * @param {string} code
 */
function confirms(code) {
    const calls = /(?<![\w$.])([\w$]+)\(/g;
    let reached = code;
    for (let call; (call = apply(builtIn.exec, calls, [code]));)
        reached += codeOf(builtIn.describeProperty(window, call[1])?.value);
    return apply(builtIn.includes, reached, ['confirm(']);
}

function noteConfirmingLinks() {
    /** @type {EventTarget[]} */
    const confirming = [];
    onListener(['click'], (target, listener) => {
        if (target instanceof HTMLAnchorElement && confirms(codeOf(listener))) confirming[confirming.length] = target;
    });
    listen(window, 'sitecheck-ask-confirming', () => {
        pointOut(confirming, 'sitecheck-confirming');
        const links = /** @type {NodeListOf<HTMLElement>} */ (builtIn.queryDocument('a[href]'));
        for (let i = 0; i < links.length; i++) {
            // Reading the property would compile an attribute's code, and report its errors.
            const code = apply(builtIn.getAttribute, links[i], ['onclick']) ?? codeOf(links[i].onclick);
            if (code !== '' && confirms(code)) pointOut([links[i]], 'sitecheck-confirming');
        }
    });
}

export function noteLinkHandlers() {
    noteConfirmingLinks();
    onListener(['click'], (target) => apply(addToSet, handledTargets, [target]));
    const answer = (/** @type {Event} */ event) => {
        const link = /** @type {any} */ (event.composedPath()[0]);
        // React sets onclick beside its own handler; Solid and Svelte keep theirs in these properties.
        if (link.onclick || link.$$click || link.__click || apply(isInSet, handledTargets, [link]))
            apply(builtIn.preventDefault, event, []);
    };
    listen(window, 'sitecheck-ask-handled', answer, { capture: true });
}
