// Keeps what collector/shortcuts/lazy_elements.js does to the `loading` attribute from the page's observers.
import { apply, builtIn, listen, wrapConstructor } from '../built_ins.js';

let hasMadeEager = false;

/** @type {(callback: MutationCallback) => MutationCallback} */
const withoutOurChanges = (callback) => (records, observer) => {
    const theirs = hasMadeEager ? records.filter((record) => record.attributeName !== 'loading') : records;
    if (theirs.length > 0) apply(callback, observer, [theirs, observer]);
};

export function hideLazyLoadingChanges() {
    wrapConstructor('MutationObserver', (original, args, kind) =>
        builtIn.construct(original, typeof args[0] === 'function' ? [withoutOurChanges(args[0])] : args, kind),
    );
    listen(window, 'sitecheck-made-eager', () => {
        hasMadeEager = true;
        // The observers' turn has been queued already.
        builtIn.queueMicrotask(() => (hasMadeEager = false));
    });
}
