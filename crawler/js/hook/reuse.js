// The page's part in reusing a tab: it inherits nothing, and can be stopped where it is.
/* exported isRetired, forgetEarlierPage, allowRetirement */

const MAX_TIMERS = 2000;

let isRetired = false;
let hearsUnload = false;

/** These outlive a page. A reload or a redirect must keep them. */
function forgetEarlierPage() {
    if (document.referrer || Reflect.get(window, 'navigation')?.activation?.from) return;
    window.name = '';
    try {
        sessionStorage.clear();
    } catch {
        // A sandboxed document has no storage.
    }
}

/**
 * A page that has been described and has nothing left to run can stay while its tab is cleaned.
 * @type {(request: Event) => void}
 */
function retire(request) {
    const lastTimer = builtIn.setTimeout(() => {});
    const mayRunAgain = counts.short + counts.workers > 0 || hearsUnload || window.onunload || window.onbeforeunload;
    if (mayRunAgain || lastTimer > MAX_TIMERS) return;
    for (let id = 1; id <= lastTimer; id++) builtIn.clearTimeout(id);
    isRetired = true;
    apply(builtIn.preventDefault, request, []);
}

function allowRetirement() {
    onListener.unload = onListener.beforeunload = () => (hearsUnload = true);
    listen(window, 'sitecheck-retire', retire);
    // Being first, these keep the page's own handlers from running as it is left.
    for (const name of ['pageswap', 'pagehide', 'visibilitychange'])
        listen(window, name, (event) => isRetired && apply(builtIn.stopImmediatePropagation, event, []), { capture: true });
}
