// A page that has been described and has nothing left to run is stopped where it is. It can then stay while its tab is
// cleaned, which saves loading about:blank.
import { apply, builtIn, listen, onListener } from '../built_ins.js';
import { counts } from '../work.js';

const MAX_TIMERS = 2000;

let hearsUnload = false;

/** @type {(request: Event) => void} */
function stopInPlace(request) {
    const lastTimer = builtIn.setTimeout(() => {});
    const mayRunAgain = counts.short + counts.workers > 0 || hearsUnload || window.onunload || window.onbeforeunload;
    if (mayRunAgain || lastTimer > MAX_TIMERS) return;
    for (let id = 1; id <= lastTimer; id++) builtIn.clearTimeout(id);
    counts.isStopped = true;
    apply(builtIn.preventDefault, request, []);
}

export function allowStopping() {
    onListener(['unload', 'beforeunload'], () => (hearsUnload = true));
    listen(window, 'sitecheck-stop', stopInPlace);
    // Being first, these keep the page's own handlers from running as it is left.
    for (const name of ['pageswap', 'pagehide', 'visibilitychange'])
        listen(window, name, (event) => counts.isStopped && apply(builtIn.stopImmediatePropagation, event, []), {
            capture: true,
        });
}
