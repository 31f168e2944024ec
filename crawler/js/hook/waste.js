// Stops two things that cost much time and can show no fault.
/* exported capConsole, dropPrefetches */

const MAX_MESSAGES = 2000;

/** A page that logs in a loop cannot be told to stop, and its messages would hold up every other tab's. */
function capConsole() {
    let messages = 0;
    for (const name of ['debug', 'error', 'info', 'log', 'warn'])
        wrap(console, name, (original, self, args) => (++messages <= MAX_MESSAGES ? apply(original, self, args) : undefined));
}

/** @type {(rel: unknown) => unknown} */
const withoutPrefetch = (rel) => (rel === 'prefetch' ? 'sitecheck-no-prefetch' : rel);

/** Routers prefetch the code of every linked page, which with no cache can be most of a page's requests. */
function dropPrefetches() {
    wrap(HTMLLinkElement.prototype, 'setAttribute', (original, self, args) =>
        apply(original, self, args[0] === 'rel' ? ['rel', withoutPrefetch(args[1])] : args),
    );
    const rel = Object.getOwnPropertyDescriptor(HTMLLinkElement.prototype, 'rel') ?? {};
    wrap(rel, 'set', (original, self, args) => apply(original, self, [withoutPrefetch(args[0])]));
    Object.defineProperty(HTMLLinkElement.prototype, 'rel', rel);
}
