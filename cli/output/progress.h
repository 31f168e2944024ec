/* Shows on stderr what the engine does. Counts are a live bar on a terminal and an occasional line elsewhere.
 */
#pragma once

#include "cli/options/options.h"

/* Set `options`, and leave the rest zero. */
typedef struct {
    const ScOptions *options;
    const char *noun;
    unsigned done;
    bool is_live;
    gint64 began_ms;
    gint64 shown_ms;
} ScProgress;

/* Borrows `progress`. */
ScListener sc_progress_listener(ScProgress *progress);

/* What may be printed of a text from the engine: no token, and in CI no path of a signed-in reference. */
char *sc_progress_redact(const ScOptions *options, const char *text);
