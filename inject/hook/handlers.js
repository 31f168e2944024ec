// Notes the links that have a handler of their own, which the isolated world cannot see.
import { answer, answerWithTargets } from './answers.js';
import { apply, builtIn, onListener } from './built_ins.js';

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
    let withCallees = code;
    for (let call; (call = apply(builtIn.exec, calls, [code]));)
        withCallees += codeOf(builtIn.describeProperty(window, call[1])?.value);
    return apply(builtIn.includes, withCallees, ['confirm(']);
}

function noteConfirmingLinks() {
    /** @type {EventTarget[]} */
    const confirming = [];
    onListener(['click'], (target, listener) => {
        if (target instanceof HTMLAnchorElement && confirms(codeOf(listener))) confirming[confirming.length] = target;
    });
    answerWithTargets('confirming', confirming, (send) => {
        const links = /** @type {NodeListOf<HTMLElement>} */ (builtIn.queryDocument('a[href]'));
        for (let i = 0; i < links.length; i++) {
            // Reading the property would compile an attribute's code, and report its errors.
            const code = apply(builtIn.getAttribute, links[i], ['onclick']) ?? codeOf(links[i].onclick);
            if (code !== '' && confirms(code)) send(links[i]);
        }
    });
}

export function noteLinkHandlers() {
    noteConfirmingLinks();
    onListener(['click'], (target) => apply(addToSet, handledTargets, [target]));
    answer('handled', (event) => {
        const link = /** @type {any} */ (event.composedPath()[0]);
        // React sets onclick beside its own handler; Solid and Svelte keep theirs in these properties.
        return !!(link.onclick || link.$$click || link.__click) || apply(isInSet, handledTargets, [link]);
    });
}
