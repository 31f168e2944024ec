/* Decides what a changed file means for the rounds. Some servers write a file of the project with each
 * request, and that must neither keep a round from ending nor start one for ever. No I/O and no clock. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct ScSaves ScSaves;

ScSaves *sc_saves_new(void);
void sc_saves_free(ScSaves *saves);

/* Returns whether the round is to start now, or again. */
bool sc_saves_note(ScSaves *saves, const char *path, gint64 now_ms);

void sc_saves_begin_round(ScSaves *saves);

/* Returns whether another must follow, for a save that did not interrupt this one. */
bool sc_saves_end_round(ScSaves *saves, bool saw_change, gint64 now_ms);
