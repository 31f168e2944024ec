// The entry of the hook, which runs in the page's own world. The page sees none of its names.
import { watchListeners } from './built_ins.js';
import { capConsole, forgetEarlierPage, hideEarlierHistory, stopSpeculation } from './limits.js';
import { describeFetchedLinks, noteConfirmingLinks, noteLinkHandlers } from './links.js';
import { hideLazyLoadingChanges } from './shortcuts/lazy_elements.js';
import { skipPrefetches } from './shortcuts/prefetch.js';
import { releaseReactRenders } from './shortcuts/react_hold.js';
import { allowStopping } from './shortcuts/stop_page.js';
import { noteClickListeners, noteScrollWatchers, noteView } from './watchers.js';
import { countWork } from './work.js';

/** @param {{shortcuts: boolean, clicks: boolean}} options */
export default function installHook({ shortcuts, clicks }) {
    // In a sandbox without scripts, the browser would log an error for each listener that it may not call.
    if (window !== top || location.protocol === 'about:' || matchMedia('(scripting: none)').matches) return;
    forgetEarlierPage();
    hideEarlierHistory();
    watchListeners();
    if (clicks) noteClickListeners();
    // Before `countWork`, so that the callback that a shortcut sees is the one that ends the timer's count.
    if (shortcuts) {
        hideLazyLoadingChanges();
        skipPrefetches();
        releaseReactRenders();
        allowStopping();
    }
    countWork();
    noteScrollWatchers();
    noteLinkHandlers();
    noteConfirmingLinks();
    describeFetchedLinks();
    noteView();
    stopSpeculation();
    capConsole();
}
