/* Formats the progress of a stage: a bar for a terminal, or a line for a CI log. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    const char *noun; /* Plural, such as "pages". */
    unsigned done;
    unsigned total; /* So far: it grows as links are found. */
    gint64 elapsed_ms;
} ScProgressState;

/* Narrower than `width` columns, so that it never wraps. Neither result ends with a line break. */
char *sc_progress_format_bar(const ScProgressState *state, unsigned width, bool colour);
char *sc_progress_format_line(const ScProgressState *state);
