// What the page is kept from: flooding the console, speculative loads, and all that an earlier page left in its tab.
import { allowOnly, apply, builtIn, wrapAccessor } from './built_ins.js';

const MAX_MESSAGES = 2000;

/** A page that logs in a loop cannot be told to stop, and its messages would hold up every other tab's. */
export function capConsole() {
    let messages = 0;
    for (const name of ['debug', 'error', 'info', 'log', 'warn'])
        allowOnly(console, name, () => ++messages <= MAX_MESSAGES);
}

/** The browser fetches what speculation rules name behind the back of the traffic policy, so they are switched off. */
export function stopSpeculation() {
    const stop = () => {
        const scripts = /** @type {any} */ (builtIn.queryDocument('script[type=speculationrules i]'));
        for (let i = 0; i < scripts.length; i++) {
            scripts[i].type = 'sitecheck-no-speculation';
            // Rules that have been read already are dropped when their element is taken out.
            scripts[i].parentNode.insertBefore(scripts[i], scripts[i].nextSibling);
        }
    };
    new MutationObserver(stop).observe(document, { childList: true, subtree: true });
}

/** @type {any} */
const tabNavigation = Reflect.get(window, 'navigation');

/** In a reused tab, these outlive a page. A reload or a redirect must keep them. */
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
    allowOnly(History.prototype, 'back', () => place().behind > 0);
    allowOnly(History.prototype, 'go', (args) => !(place().behind + args[0] < 0));
    if (tabNavigation)
        wrapAccessor(Object.getPrototypeOf(tabNavigation), 'canGoBack', {
            get: (original, self) => place().behind > 0 && apply(original, self, []),
        });
}
