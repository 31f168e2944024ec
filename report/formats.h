/* The formats that people and CI systems read. Those for GitHub are in github.h. */
#pragma once

#include "report/report.h"

#include <stdio.h>

/* A failure shows in ferror(out). */
void sc_html_write(const ScReport *report, FILE *out);
void sc_junit_write(const ScReport *report, FILE *out);
void sc_markdown_write(const ScReport *report, FILE *out);

typedef struct {
    unsigned width;
    bool colour;
} ScTerminal;

/* `paths` is the NULL-terminated list of the reports that were written. */
char *sc_terminal_summary(const ScReport *report, const ScTerminal *terminal, char *const *paths);

/* One fault, as the summary lists it. */
char *sc_terminal_root(const ScReport *report, const ScTerminal *terminal, const ScRoot *root);

/* Only the verdict's line. */
char *sc_terminal_verdict(const ScReport *report, const ScTerminal *terminal);
