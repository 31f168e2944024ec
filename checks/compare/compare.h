/* Compares one page of the preview with the same path on the reference. */
#pragma once

#include "checks/audit.h"

typedef struct {
    const ScAuditSettings *settings;
    const ScAuditSettings *reference_settings;
    const ScFacts *preview;
    const ScFacts
        *reference; /* NULL in a run without one, where only what other screens show is left to judge. */
    const ScFacts *reference_again; /* A second load, to leave out what changes by itself. Or NULL. */
    const ScFacts *preview_again;   /* Likewise, to confirm how the page looks. Or NULL. */
    /* Loads that each began on another screen, to confirm what that screen showed. Or NULL. */
    const ScFacts *preview_afresh, *reference_afresh;
    bool is_steady; /* No second load of the run has yet done away with a difference. */
} ScPairing;

/* What is to be loaded again before a difference is believed. */
typedef enum {
    SC_DOUBT_NONE,
    SC_DOUBT_REFERENCE,
    SC_DOUBT_BOTH,
    SC_DOUBT_SCREENS, /* Both, and both on other screens as well. */
} ScDoubt;

/* Adds the pair rules' findings to `run`, whose audit has had the preview's page. */
void sc_compare_page(const ScPairing *pairing, ScRun *run);

/* The same, but a difference that is in doubt adds nothing. Adds the screens in doubt to `screens`. */
ScDoubt sc_compare_unless_lost(const ScPairing *pairing, ScRun *run, ScScreens *screens);

/* The two halves of sc_compare_page. The first gives a run with only this pair's findings. */
ScRun *sc_compare_judge(const ScPairing *pairing, ScRun *run);
void sc_compare_keep(const ScPairing *pairing, const ScRun *found, ScRun *run);

/* Such a run for two loads on which nothing was pressed, with the findings that others explain too. */
ScRun *sc_compare_as_loaded(const ScPairing *pairing, ScRun *run);

/* Notes that a suspected loss on this page could not be confirmed. */
void sc_compare_give_up(const ScFacts *preview, ScRun *run);
