/* The summary that ends a run: failures only, by cause, on one screen. */
#pragma once

#include "report/report.h"

typedef struct {
    unsigned width;
    bool colour;
} ScTerminal;

/* `paths` is the NULL-terminated list of the reports that were written. */
char *sc_terminal_summary(const ScReport *report, const ScTerminal *terminal, char *const *paths);

/* Only the verdict's line. */
char *sc_terminal_verdict(const ScReport *report, const ScTerminal *terminal);
