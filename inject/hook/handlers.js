// Notes the links that have a handler of their own, which the isolated world cannot see.
import { answer } from './answers.js';
import { apply, onListener } from './built_ins.js';

const { add: addToSet, has: isInSet } = WeakSet.prototype;
const handledTargets = new WeakSet();

export function noteLinkHandlers() {
    onListener(['click'], (target) => apply(addToSet, handledTargets, [target]));
    answer('handled', (event) => {
        const link = /** @type {any} */ (event.composedPath()[0]);
        // React sets onclick beside its own handler; Solid and Svelte keep theirs in these properties.
        return !!(link.onclick || link.$$click || link.__click) || apply(isInSet, handledTargets, [link]);
    });
}
