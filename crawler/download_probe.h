/* Tells a page that the browser would download from a file that is meant to be downloaded. */
#pragma once

#include "model/facts.h"
#include "net/fetch.h"

typedef struct ScDownloadProbe ScDownloadProbe;

ScDownloadProbe *sc_download_probe_new(ScFetcher *fetcher, void (*on_judged)(void *data), void *data);
void sc_download_probe_free(ScDownloadProbe *probe);

/* Reads the start of a download that may be a page, one at a time, and fails the load if it is HTML. Returns
 * whether that is settled. Until then, `facts` must live as long as the probe. */
bool sc_download_probe_judge(ScDownloadProbe *probe, const ScSite *site, ScFacts *facts);
