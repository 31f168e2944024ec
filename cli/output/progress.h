/* Shows progress on stderr: a live bar on a terminal, an occasional line elsewhere, nothing with --quiet. */
#pragma once

#include "cli/options/options.h"

typedef struct ScProgress ScProgress;

ScProgress *sc_progress_new(const ScOptions *options);

/* `noun` is plural, such as "pages". A new noun, or a count that starts again, begins a new estimate. */
void sc_progress_update(ScProgress *progress, const char *noun, unsigned done, unsigned total);

/* Clears the bar. Accepts NULL. */
void sc_progress_free(ScProgress *progress);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScProgress, sc_progress_free)
