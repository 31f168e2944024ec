/* Whether a passage still occurs in a text, however it was moved or lightly reworded, in any script. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct ScWording ScWording;

/* The wording of the text blocks (ScBlock). */
ScWording *sc_wording_new(const GArray *blocks);
void sc_wording_free(ScWording *wording);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScWording, sc_wording_free)

/* Whether at least half of the passage's word triples occur. Numbers and letter case do not count. */
bool sc_wording_contains(const ScWording *wording, const char *passage);

/* Whether they occur as often as `before`, which tells when one of two similar passages is gone. */
bool sc_wording_keeps(const ScWording *wording, const char *passage, const ScWording *before);

unsigned sc_word_count(const char *text);

/* The words of a heading, numbers included, without case and punctuation. */
char *sc_heading_key(const char *heading);
