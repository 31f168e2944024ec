/* The stored form of a run: the JSON report. */
#pragma once

#include "model/run.h"

#include <stdio.h>

/* Raised only for a change that an earlier release would misread. Adding a field is not one. */
#define SC_REPORT_SCHEMA 1

/* Streams the run, an entry a line. A failure shows in ferror(out). */
void sc_run_write_json(const ScRun *run, FILE *out);

/* Returns the run saved at `path` (caller frees), or NULL with an SC_ERROR_INPUT that names the file.
 * Each page's `url` is a valid http(s) URL, and each finding's page is among the pages. */
ScRun *sc_run_load(const char *path, GError **error);

/* The same for the UTF-8 text of that file. */
ScRun *sc_run_parse(const char *text, const char *path, GError **error);
