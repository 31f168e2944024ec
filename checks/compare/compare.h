/* Compares one page of the preview with the same path on the reference. */
#pragma once

#include "checks/audit.h"

typedef struct {
    const ScAuditSettings *settings;
    const ScAuditSettings *reference_settings;
    const ScFacts *preview;
    const ScFacts *reference;
    const ScFacts *reference_again; /* A second load, to leave out what changes by itself. Or NULL. */
} ScPairing;

/* Adds the pair rules' findings to `run`, whose audit has had the preview's page. */
void sc_compare_page(const ScPairing *pairing, ScRun *run);

/* The same, but a loss adds nothing and gives false: the reference should be loaded again first. */
bool sc_compare_unless_lost(const ScPairing *pairing, ScRun *run);

/* Notes that a suspected loss on this page could not be confirmed. */
void sc_compare_give_up(const ScFacts *preview, ScRun *run);
