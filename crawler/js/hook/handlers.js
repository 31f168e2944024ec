// Notes the links that have a handler of their own, which the collector's world cannot see.
/* exported noteLinkHandlers */

const { add: addToSet, has: isInSet } = WeakSet.prototype;
const handledTargets = new WeakSet();

function noteLinkHandlers() {
    onListener(['click'], (target) => apply(addToSet, handledTargets, [target]));
    const answer = (/** @type {Event} */ event) => {
        const link = /** @type {any} */ (event.composedPath()[0]);
        // React sets onclick beside its own handler; Solid and Svelte keep theirs in these properties.
        if (link.onclick || link.$$click || link.__click || apply(isInSet, handledTargets, [link]))
            apply(builtIn.preventDefault, event, []);
    };
    listen(window, 'sitecheck-ask-handled', answer, { capture: true });
}
