/* One output file that replaces its predecessor whole, or not at all. stdout, pipes and devices, which cannot
 * be replaced, are written in place. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct ScStagedFile ScStagedFile;

/* Whether `path` is "-", or exists and is not a regular file. */
bool sc_staged_file_is_stream(const char *path);

/* Tries whether `path` could be written, and leaves nothing behind. The error is an SC_ERROR_INPUT. */
bool sc_staged_file_probe(const char *path, GError **error);

/* Creates missing folders. The errors from here on are SC_ERROR_RUN. */
ScStagedFile *sc_staged_file_open(const char *path, GError **error);
/* Discards the file unless it was published. */
void sc_staged_file_free(ScStagedFile *file);

/* A failure is reported by sc_staged_file_close. */
void sc_staged_file_write(ScStagedFile *file, const char *bytes, size_t length);
bool sc_staged_file_close(ScStagedFile *file, GError **error);

/* Puts the closed file in its place. */
bool sc_staged_file_publish(ScStagedFile *file, GError **error);
