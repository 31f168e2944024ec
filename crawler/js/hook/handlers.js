// Notes the links that have a handler of their own, which the collector's world cannot see.
/* exported noteLinkHandlers */

const { add: addToSet, has: isInSet } = WeakSet.prototype;
const handledTargets = new WeakSet();

/** @type {(handler: unknown) => boolean} */
const confirms = (handler) =>
    typeof handler === 'function' && apply(builtIn.includes, apply(builtIn.sourceOf, handler, []), ['confirm(']);

function noteConfirmingLinks() {
    /** @type {EventTarget[]} */
    const confirming = [];
    onListener(['click'], (target, listener) => {
        if (target instanceof HTMLAnchorElement && confirms(listener)) confirming[confirming.length] = target;
    });
    listen(window, 'sitecheck-ask-confirming', () => {
        pointOut(confirming, 'sitecheck-confirming');
        // Reading the property would compile an attribute's code, and report its errors.
        const links = /** @type {NodeListOf<HTMLElement>} */ (builtIn.queryDocument('a[href]:not([onclick])'));
        for (let i = 0; i < links.length; i++)
            if (confirms(links[i].onclick)) pointOut([links[i]], 'sitecheck-confirming');
    });
}

function noteLinkHandlers() {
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
