// The entry of the hook, which runs in the page's own world. The page sees none of its names.
import { watchListeners } from './built_ins.js';
import { noteConfirmingLinks } from './confirming.js';
import { capConsole } from './console_cap.js';
import { describeFetchedLinks } from './fetched_links.js';
import { noteLinkHandlers } from './handlers.js';
import { forgetEarlierPage, hideEarlierHistory } from './reuse.js';
import { hideLazyLoadingChanges } from './shortcuts/lazy_elements.js';
import { skipPrefetches } from './shortcuts/prefetch.js';
import { releaseReactRenders } from './shortcuts/react_hold.js';
import { allowStopping } from './shortcuts/stop_page.js';
import { stopSpeculation } from './speculation.js';
import { countTimers } from './timers.js';
import { noteView } from './view.js';
import { noteClickListeners, noteScrollWatchers } from './watchers.js';
import { countBackgroundWork, reportWork } from './work.js';
import { watchWorkers } from './workers.js';

/** @param {{shortcuts: boolean, clicks: boolean}} options */
export default function installHook({ shortcuts, clicks }) {
    // In a sandbox without scripts, the browser would log an error for each listener that it may not call.
    if (window !== top || location.protocol === 'about:' || matchMedia('(scripting: none)').matches) return;
    forgetEarlierPage();
    hideEarlierHistory();
    watchListeners();
    if (clicks) noteClickListeners();
    // Before `countTimers`, so that the callback that a shortcut sees is the one that ends the timer's count.
    if (shortcuts) {
        hideLazyLoadingChanges();
        skipPrefetches();
        releaseReactRenders();
        allowStopping();
    }
    countTimers();
    countBackgroundWork();
    watchWorkers();
    reportWork();
    noteScrollWatchers();
    noteLinkHandlers();
    noteConfirmingLinks();
    describeFetchedLinks();
    noteView();
    stopSpeculation();
    capConsole();
}
