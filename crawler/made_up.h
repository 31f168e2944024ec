/* Learns what a site shows for addresses that do not exist, and recognises that view on other pages. */
#pragma once

#include "crawler/loader.h"

/* Documents with hash routes, each of which has a not-found view of its own. */
#define SC_MAX_MADE_UP_VIEWS 20

typedef struct ScMadeUp ScMadeUp;

/* The pointers are borrowed. */
typedef struct {
    ScLoader *loader;
    ScFetcher *fetcher;
    const ScSite *site;
    const char *prefix;
    void (*on_learned)(void *data);
    void *data;
} ScMadeUpSettings;

ScMadeUp *sc_made_up_new(const ScMadeUpSettings *settings);
/* Halt the loader first, unless all is learned. */
void sc_made_up_free(ScMadeUp *made_up);

/* Starts to learn what is needed to judge the page at `url`. Returns whether that is known already. */
bool sc_made_up_prepare(ScMadeUp *made_up, const ScUrl *url);

bool sc_made_up_matches(ScMadeUp *made_up, const ScFacts *facts);
