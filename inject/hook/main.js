// The entry of the hook, which runs in the page's own world. The page sees none of its names.
import { watchListeners } from './built_ins.js';
import { capConsole, forgetEarlierPage, hideEarlierHistory, stopSpeculation } from './limits.js';
import { describeFetchedLinks, noteConfirmingLinks, noteLinkHandlers } from './links.js';
import { allowPausing } from './pause.js';
import { hideLazyLoadingChanges } from './shortcuts/lazy_elements.js';
import { skipPrefetches } from './shortcuts/prefetch.js';
import { releaseReactRenders } from './shortcuts/react_hold.js';
import { allowStopping } from './shortcuts/stop_page.js';
import { noteClickListeners, noteHoverListeners, noteMediaQueries, noteScrollWatchers, noteView } from './watchers.js';
import { countWork } from './work.js';

/** Whether it is the page, or a frame that may be part of it. */
function isOfPage() {
    if (window === top) return location.protocol !== 'about:';
    // Null in a frame of another origin than its parent's.
    const frame = window.frameElement;
    // If a script touches a frame that is still loading, its document inherits this empty one's window, and its hook.
    return frame !== null && (location.href !== 'about:blank' || frame.matches('[src]:not([src^="about:"]), [srcdoc]'));
}

/** @param {{shortcuts: boolean, clicks: boolean}} options */
export default function installHook({ shortcuts, clicks }) {
    // In a sandbox without scripts, the browser would log an error for each listener that it may not call.
    if (!isOfPage() || matchMedia('(scripting: none)').matches) return;
    if (window === top) forgetEarlierPage();
    hideEarlierHistory();
    watchListeners();
    if (clicks) noteClickListeners();
    if (clicks) noteHoverListeners();
    if (clicks) allowPausing();
    // Before `countWork`, so that the callback that a shortcut sees is the one that ends the timer's count.
    if (shortcuts) {
        hideLazyLoadingChanges();
        skipPrefetches();
        releaseReactRenders();
        allowStopping();
    }
    countWork();
    noteScrollWatchers();
    noteMediaQueries();
    noteLinkHandlers();
    noteConfirmingLinks();
    describeFetchedLinks();
    noteView();
    stopSpeculation();
    capConsole();
}
