/* Learns what a site shows for addresses that do not exist, and recognises that view on other pages. */
#pragma once

#include "browser/pool/loader.h"

/* It owns `views`, and borrows the rest. */
typedef struct {
    ScLoader *loader;
    ScFetcher *fetcher;
    const ScSite *site;
    const char *prefix;
    void (*on_learned)(void *data);
    void *data;
    GHashTable *views; /* By URL. Unreferencing it cancels what is still being learned. */
    unsigned siblings; /* How many of them were made up beside a page. */
} ScNotFoundProbe;

GHashTable *sc_not_found_views_new(void);

/* Starts to learn what is needed to judge the page at `url`. Returns whether that is known already. */
bool sc_not_found_probe_prepare(ScNotFoundProbe *probe, const ScUrl *url);

/* Sets `like_not_found` and `among_real_404s`, and takes the fragment off links that only look like hash
 * routes. Returns false while more has to be learned: ask again after `on_learned`. */
bool sc_not_found_probe_judge(ScNotFoundProbe *probe, ScFacts *facts);
