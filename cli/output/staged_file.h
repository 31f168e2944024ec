/* One output file that replaces its predecessor whole, or not at all. stdout, pipes and devices, which cannot
 * be replaced, are written in place. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdio.h>

typedef struct ScStagedFile ScStagedFile;

/* Whether `path` is "-", or exists and is not a regular file. */
bool sc_staged_file_is_stream(const char *path);

/* Tries whether `path` could be written, and leaves nothing behind. The error is an SC_ERROR_INPUT,
 * and advises another value for `option`. */
bool sc_staged_file_probe(const char *path, const char *option, GError **error);

/* Both create missing folders, and the errors from here on are SC_ERROR_RUN. The second is for --out,
 * where the user did not name the file, so a link or a pipe is replaced too. */
ScStagedFile *sc_staged_file_open(const char *path, const char *option, GError **error);
ScStagedFile *sc_staged_file_open_in(const char *folder, const char *name, GError **error);
/* Discards the file unless it was published. */
void sc_staged_file_free(ScStagedFile *file);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScStagedFile, sc_staged_file_free)

const char *sc_staged_file_name(const ScStagedFile *file);

/* Write bytes, or through one stream. A failure is reported by sc_staged_file_close. */
void sc_staged_file_write(ScStagedFile *file, const char *bytes, size_t length);
FILE *sc_staged_file_begin_stream(const ScStagedFile *file);
void sc_staged_file_end_stream(ScStagedFile *file, FILE *stream);
bool sc_staged_file_close(ScStagedFile *file, GError **error);

/* Puts the closed file in its place. */
bool sc_staged_file_publish(ScStagedFile *file, GError **error);

/* Returns 0, or the errno of a write that failed. */
int sc_close_stream(FILE *stream);
