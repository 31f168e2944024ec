/* One output file that replaces its predecessor whole, or not at all. stdout, pipes and devices, which cannot
 * be replaced, are written in place. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdio.h>

typedef struct {
    char *name; /* As the user gave it. */
    char *target;
    char *staging;           /* NULL when writing in place. */
    const char *alternative; /* What the user may choose another of. */
    int descriptor;
    FILE *stream; /* Or NULL. */
    int fault;    /* The first errno. */
} ScStagedFile;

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

/* Write bytes, or through one stream, which sc_staged_file_close closes. That also reports any failure. */
void sc_staged_file_write(ScStagedFile *file, const char *bytes, size_t length);
FILE *sc_staged_file_stream(ScStagedFile *file);
bool sc_staged_file_close(ScStagedFile *file, GError **error);

/* Puts the closed file in its place. */
bool sc_staged_file_publish(ScStagedFile *file, GError **error);

/* Returns 0, or the errno of a write that failed. */
int sc_close_stream(FILE *stream);
