/* Tells a page that the browser would download from a file that is meant to be downloaded. */
#pragma once

#include "model/facts.h"
#include "net/fetch.h"

/* Its owner fills in the first three members, and in the end cancels `fetch`. */
typedef struct {
    ScFetcher *fetcher;
    void (*on_judged)(void *data);
    void *data;
    ScFetch *fetch;
    ScFacts *facts;
} ScDownloadProbe;

/* Reads the start of a download that may be a page, one at a time, and fails the load if it is HTML. Returns
 * whether that is settled. Until then, `facts` must live as long as the probe. */
bool sc_download_probe_judge(ScDownloadProbe *probe, const ScSite *site, ScFacts *facts);
