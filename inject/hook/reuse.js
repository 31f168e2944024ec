// A page in a reused tab inherits nothing from the one before.
import { apply, builtIn, wrap, wrapAccessor } from './built_ins.js';

/** @type {any} */
const tabNavigation = Reflect.get(window, 'navigation');

/** These outlive a page. A reload or a redirect must keep them. */
export function forgetEarlierPage() {
    if (document.referrer || tabNavigation?.activation?.from) return;
    window.name = '';
    try {
        sessionStorage.clear();
    } catch {
        // A sandboxed document has no storage.
    }
}

/** No protocol call loads a page in place of the one before, so the page is not shown that one's entries. */
export function hideEarlierHistory() {
    const firstKey = tabNavigation?.currentEntry?.key;
    // A page that a link led to has one to go back to.
    const earlier = document.referrer && tabNavigation?.activation?.navigationType === 'push' ? 1 : 0;
    const place = () => {
        const entries = firstKey ? tabNavigation.entries() : [];
        const first = entries.findIndex((/** @type {{key: string}} */ entry) => entry.key === firstKey);
        if (entries.length === 0) return { behind: earlier, length: earlier + 1 };
        const hidden = builtIn.max(first, 0) - earlier;
        return { behind: tabNavigation.currentEntry.index - hidden, length: entries.length - hidden };
    };
    wrapAccessor(History.prototype, 'length', { get: () => place().length });
    wrap(History.prototype, 'back', (original, self, args) =>
        place().behind > 0 ? apply(original, self, args) : undefined,
    );
    wrap(History.prototype, 'go', (original, self, args) =>
        place().behind + args[0] < 0 ? undefined : apply(original, self, args),
    );
    if (tabNavigation)
        wrapAccessor(Object.getPrototypeOf(tabNavigation), 'canGoBack', {
            get: (original, self) => place().behind > 0 && apply(original, self, []),
        });
}
