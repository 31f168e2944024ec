/* Compares one page of the preview with the same path on the reference. */
#pragma once

#include "checks/audit.h"

typedef struct {
    const ScAuditSettings *settings;
    const ScAuditSettings *reference_settings;
    const ScFacts *preview;
    const ScFacts *reference; /* NULL in a run without one, where only what a phone shows is left to judge. */
    const ScFacts *reference_again; /* A second load, to leave out what changes by itself. Or NULL. */
    const ScFacts *preview_again;   /* Likewise, to confirm how the page looks. Or NULL. */
    /* Loads that began in a phone's window, to confirm what narrowing showed. Or NULL. */
    const ScFacts *preview_on_phone, *reference_on_phone;
} ScPairing;

/* What is to be loaded again before a difference is believed. */
typedef enum {
    SC_DOUBT_NONE,
    SC_DOUBT_REFERENCE,
    SC_DOUBT_BOTH,
    SC_DOUBT_PHONE, /* Both, and both in a phone's window as well. */
} ScDoubt;

/* Adds the pair rules' findings to `run`, whose audit has had the preview's page. */
void sc_compare_page(const ScPairing *pairing, ScRun *run);

/* The same, but a difference that is in doubt adds nothing. */
ScDoubt sc_compare_unless_lost(const ScPairing *pairing, ScRun *run);

/* Notes that a suspected loss on this page could not be confirmed. */
void sc_compare_give_up(const ScFacts *preview, ScRun *run);
