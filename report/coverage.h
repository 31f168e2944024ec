/* What a run did not cover, and which option would cover it. */
#pragma once

#include "model/run.h"

#define SC_MAX_SKIPPED_LISTED 100

typedef struct {
    char *text;
    GPtrArray *urls; /* const char *, borrowed from the run. Empty for a gap. */
} ScOmission;

/* ScOmission *: the writes that went out, the run's gaps, then one for each reason that URLs were skipped. */
GPtrArray *sc_coverage_omissions(const ScRun *run);

/* char *: a sentence on each kind of check that was off, with what would turn it on. */
GPtrArray *sc_coverage_unchecked(const ScRun *run);

typedef struct {
    unsigned pressed, pages, held;
    unsigned left[SC_LEFT_COUNT];
} ScPressCounts;

ScPressCounts sc_coverage_presses(const ScRun *run);

/* Puts a note before the others. */
void sc_coverage_add_note(GPtrArray *omissions, const char *text);
