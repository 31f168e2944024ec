/* Learns what a site shows for addresses that do not exist, and recognises that view on other pages. */
#pragma once

#include "browser/pool/loader.h"

typedef struct ScNotFoundProbe ScNotFoundProbe;

/* The pointers are borrowed. */
typedef struct {
    ScLoader *loader;
    ScFetcher *fetcher;
    const ScSite *site;
    const char *prefix;
    void (*on_learned)(void *data);
    void *data;
} ScNotFoundProbeSettings;

ScNotFoundProbe *sc_not_found_probe_new(const ScNotFoundProbeSettings *settings);
void sc_not_found_probe_free(ScNotFoundProbe *probe);

/* Starts to learn what is needed to judge the page at `url`. Returns whether that is known already. */
bool sc_not_found_probe_prepare(ScNotFoundProbe *probe, const ScUrl *url);

/* Sets `like_not_found` and `among_real_404s`, and takes the fragment off links that only look like hash
 * routes. Returns false while more has to be learned: ask again after `on_learned`. */
bool sc_not_found_probe_judge(ScNotFoundProbe *probe, ScFacts *facts);
