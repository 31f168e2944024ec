// Installs the hook. Its files are joined inside one function, so the page sees none of their names.

// In a sandbox without scripts, the browser would log an error for each listener that it may not call.
if (window === top && location.protocol !== 'about:' && !matchMedia('(scripting: none)').matches) {
    forgetEarlierPage();
    hideEarlierHistory();
    watchListeners();
    // Before `countTimers`, so that the callback that a shortcut sees is the one that ends the timer's count.
    for (const take of shortcuts) take();
    countTimers();
    countBackgroundWork();
    watchWorkers();
    reportWork();
    noteWatchers();
    noteLinkHandlers();
    noteView();
    stopSpeculation();
    capConsole();
}
