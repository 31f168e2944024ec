/* Reads the file of accepted causes. */
#pragma once

#include "cli/options/options.h"
#include "model/stored/accepted.h"

/* The list that --accepted names, or else the current folder's. A missing file is an empty list, unless a run
 * was told to read it. The error is an SC_ERROR_INPUT that names file and line. */
ScAccepted *sc_accepted_file_read(const ScOptions *options, GError **error);

/* Waits until no other process is changing that file, and keeps them out until `*descriptor` is closed. It is
 * -1 if there is nothing to close. */
bool sc_accepted_file_lock(const ScOptions *options, int *descriptor, GError **error);
