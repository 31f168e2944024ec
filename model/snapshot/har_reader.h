/* Reads a HAR file an entry at a time. A JSON library would hold each string whole, and one may be a video.
 * So this finds where the entries start and end, and leaves all parsing to cJSON. */
#pragma once

#include "model/snapshot/entry.h"

#include <stdio.h>

/* Where an entry is in its file. */
typedef struct {
    guint32 offset, length;
} ScEntryPlace;

typedef void ScEntryFunc(const cJSON *entry, ScEntryPlace place, void *data);

/* Calls `on_entry` for each entry that is not too large to be played, and returns the file's `log` without
 * them. The error is an SC_ERROR_INPUT that names `path` and the cause. */
cJSON *sc_har_read(FILE *file, const char *path, ScEntryFunc *on_entry, void *data, GError **error);

/* NULL if the file no longer has an entry there. */
cJSON *sc_har_read_entry(FILE *file, ScEntryPlace place);
