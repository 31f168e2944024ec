/* Picks pages so that a limit is spread over a site's routes and sections, and not spent on its first list.
 */
#pragma once

#include "model/url.h"

typedef struct ScSpread ScSpread;

typedef struct {
    ScUrl *url;
    unsigned depth;
    unsigned order; /* In which the candidates were added. */
    /* The pages that only the reference leads to may be those that were dropped, so they get turns of their
     * own. */
    bool only_on_reference;
    unsigned rank; /* All of a lower one go first. */
    bool is_first; /* Of its kind, so it may lead to further kinds. */
} ScCandidatePage;

/* `prefix` is the path below which the sections start. */
ScSpread *sc_spread_new(const char *prefix, bool keep_query);
void sc_spread_free(ScSpread *spread);

/* Takes `candidate`. */
void sc_spread_add(ScSpread *spread, ScCandidatePage *candidate);

/* A name that the pages of one kind share. */
char *sc_spread_kind_of(ScSpread *spread, const ScUrl *url);

/* Takes the candidate whose turn it is, unless none is left or `max_taken` of its kind have been taken
 * already; then NULL. */
ScCandidatePage *sc_spread_take(ScSpread *spread, unsigned max_taken);

/* Takes all that are left (ScCandidatePage *), in no order. */
GPtrArray *sc_spread_take_all(ScSpread *spread);

void sc_candidate_page_free(ScCandidatePage *candidate);
