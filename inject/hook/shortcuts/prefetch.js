// Routers prefetch the code of every linked page, which with no cache can be most of a page's requests. So a link
// that a script makes gets a `rel` that the browser ignores, while the script goes on reading its own.
import { apply, builtIn, dispatch, listen, onListener, wrap, wrapAccessor } from '../built_ins.js';
import { trackWork } from '../work.js';
/** @import { Trap } from '../built_ins.js' */

const NO_PREFETCH = 'sitecheck-no-prefetch';
// Some routers listen to every prefetch, only to note it. A page that waits for the outcome has few.
const MAX_AWAITED_PREFETCHES = 4;

let awaitedPrefetches = 0;

/**
 * A link gets its listeners, and its place in the document, after its `rel`.
 * @type {(link: HTMLLinkElement, fetchAfterAll: () => void) => void}
 */
function answerIfAwaited(link, fetchAfterAll) {
    if (!link.onload && !link.onerror && !linksWithListeners.has(link)) return;
    const done = trackWork();
    if (++awaitedPrefetches > MAX_AWAITED_PREFETCHES) {
        if (link.isConnected) dispatch(link, new builtIn.Event('load'));
        done();
        return;
    }
    for (const name of ['load', 'error']) listen(link, name, done);
    if (!link.isConnected) done();
    fetchAfterAll();
}

/** @type {WeakSet<EventTarget>} */
const linksWithListeners = new WeakSet();

export function skipPrefetches() {
    const { prototype } = HTMLLinkElement;
    const { setAttribute } = prototype;
    /** @type {(link: HTMLLinkElement, rel: unknown) => unknown} */
    const disguise = (link, rel) => {
        if (rel !== 'prefetch') return rel;
        const done = trackWork();
        builtIn.setTimeout(() => {
            if (link.rel === rel) answerIfAwaited(link, () => apply(setAttribute, link, ['rel', rel]));
            done();
        });
        return NO_PREFETCH;
    };
    /** @type {Trap} */
    const reveal = (original, self, args) => {
        const value = apply(original, self, args);
        return value === NO_PREFETCH ? 'prefetch' : value;
    };
    onListener(['load', 'error'], (target) => target instanceof HTMLLinkElement && linksWithListeners.add(target));
    wrap(prototype, 'setAttribute', (original, self, args) =>
        apply(original, self, args[0] === 'rel' ? ['rel', disguise(self, args[1])] : args),
    );
    wrap(prototype, 'getAttribute', reveal);
    wrapAccessor(prototype, 'rel', {
        get: reveal,
        set: (original, self, args) => apply(original, self, [disguise(self, args[0])]),
    });
}
