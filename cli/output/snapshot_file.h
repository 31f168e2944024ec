/* Puts a recording on disk. */
#pragma once

#include "cli/options/options.h"
#include "model/snapshot/recorder.h"

/* Tries whether --output could be written. The error is an SC_ERROR_INPUT. */
bool sc_snapshot_file_prepare(const ScOptions *options, GError **error);

/* Replaces the file whole or not at all, with one that only its owner may read. Returns a sentence or two on
 * what it holds, which `run` tells. */
char *sc_snapshot_file_publish(const ScOptions *options, const ScRecorder *recorder, const ScRun *run,
                               GError **error);
