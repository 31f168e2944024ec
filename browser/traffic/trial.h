/* Finds out whether a page of the preview draws less without a POST that may write. Each such operation is
 * tried once in a run, and by itself. */
#pragma once

#include "browser/traffic/traffic.h"

/* The loads of one page. It starts zeroed. */
typedef struct {
    const char *tried; /* The operation that the next load is to send, or NULL. */

    const char *operation; /* The one in question. */
    ScFacts *without;      /* The page without it, */
    ScFacts *with;         /* and with it. */
    int least, most;       /* How much the loads without it drew. */
    unsigned loads_without;
} ScTrial;

void sc_trial_clear(ScTrial *trial);

/* Whether the page made a request that is still to be tried. */
bool sc_trial_is_due(const ScTraffic *traffic, const ScFacts *facts);

/* Takes the facts of a load. Returns those that stand for the page, or NULL if it is to be loaded again. */
ScFacts *sc_trial_take(ScTrial *trial, ScTraffic *traffic, ScFacts *facts);
