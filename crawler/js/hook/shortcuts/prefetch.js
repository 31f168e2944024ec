// Routers prefetch the code of every linked page, which with no cache can be most of a page's requests.

/** @type {(rel: unknown) => unknown} */
const withoutPrefetch = (rel) => (rel === 'prefetch' ? 'sitecheck-no-prefetch' : rel);

shortcuts.push(() => {
    wrap(HTMLLinkElement.prototype, 'setAttribute', (original, self, args) =>
        apply(original, self, args[0] === 'rel' ? ['rel', withoutPrefetch(args[1])] : args),
    );
    const rel = Object.getOwnPropertyDescriptor(HTMLLinkElement.prototype, 'rel') ?? {};
    wrap(rel, 'set', (original, self, args) => apply(original, self, [withoutPrefetch(args[0])]));
    Object.defineProperty(HTMLLinkElement.prototype, 'rel', rel);
});
