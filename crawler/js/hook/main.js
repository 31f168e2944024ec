// Installs the hook. Its files are joined inside one function, so the page sees none of their names.

if (window === top && location.protocol !== 'about:') {
    forgetEarlierPage();
    watchListeners();
    releaseHeldRenders();
    countTimers();
    countBackgroundWork();
    reportWork();
    noteWatchers();
    capConsole();
    dropPrefetches();
    allowRetirement();
}
