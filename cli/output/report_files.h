/* Puts a run's reports on disk, in the GitHub job summary and on the terminal. */
#pragma once

#include "cli/options/options.h"
#include "report/report.h"

/* Creates the --out folder and proves it writable. The error is an SC_ERROR_INPUT that names the path. */
bool sc_report_files_prepare(const ScOptions *options, GError **error);

/* Masks the tokens in `run`, and replaces an earlier run's reports once all the new ones are on disk. Sets
 * `paths` to theirs. Returns the report also if it could not be written, which turns a pass into incomplete.
 */
ScReport *sc_report_files_write(ScRun *run, const ScOptions *options, char ***paths, GError **error);

/* Writes them, and prints the summary either way. Returns the verdict's exit code. */
int sc_report_files_publish(ScRun *run, const ScOptions *options);
