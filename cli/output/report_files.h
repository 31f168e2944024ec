/* Puts a run's reports on disk, in the GitHub job summary and on the terminal. */
#pragma once

#include "cli/options/options.h"

/* Creates the --out folder and proves it writable. The error is an SC_ERROR_INPUT that names the path. */
bool sc_report_files_prepare(const ScOptions *options, GError **error);

/* Masks the tokens in `run`. Replaces an earlier run's reports once all the new ones are on disk, and prints
 * the summary either way. Returns the verdict's exit code, where a report that could not be written turns a
 * pass into incomplete. */
int sc_report_files_publish(ScRun *run, const ScOptions *options);
