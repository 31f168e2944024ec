// The isolated world's side of hook/shortcuts/stop_page.js.

/** Stops the page for good, if that is certain to work and it has shown no wish to store anything. */
export function stopPage() {
    if (document.querySelector('meta[http-equiv=refresh i], video, audio')) return false;
    try {
        const hasStored =
            localStorage.length + sessionStorage.length > 0 || document.cookie !== '' || window.name !== '';
        return !hasStored && window.length === 0 && !dispatchEvent(new Event('sitecheck-stop', { cancelable: true }));
    } catch {
        return false;
    }
}
