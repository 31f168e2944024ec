/* Pairs the files of two builds. */
#pragma once

#include "model/pairing/pair.h"

/* For each address (const char *) of `ours`, the index of the same file in `theirs`, or SC_NO_PEER. Origins,
 * hashes and versions do not count, and if files `may_move`, nor do folders. Each file stands for only one,
 * since two chunks may differ in nothing but their hashes. The caller frees the result. */
int *sc_pair_files(const GPtrArray *ours, const GPtrArray *theirs, bool may_move);
