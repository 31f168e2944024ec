// A page in a reused tab inherits nothing from the one before.
/* exported forgetEarlierPage */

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
