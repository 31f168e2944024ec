/* A user's JSON file, whose errors name the line on which a value stands. */
#pragma once

#include "model/error.h"
#include "model/json.h"

typedef struct {
    const char *path; /* Borrowed. */
    char *text;
    cJSON *root;
} ScJsonFile;

/* Sets `root` from `text`. */
bool sc_json_file_parse(ScJsonFile *file, GError **error);
void sc_json_file_clear(ScJsonFile *file);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ScJsonFile, sc_json_file_clear)

/* "PATH:LINE" for one of the file's values. It reads the whole text, so keep it out of long loops. */
char *sc_json_file_locate(const ScJsonFile *file, const cJSON *item);

/* Sets an SC_ERROR_INPUT that starts with the place of `item`, and returns false. */
bool sc_json_file_fail(const ScJsonFile *file, const cJSON *item, GError **error, const char *format, ...)
    G_GNUC_PRINTF(4, 5);

/* Fails if `parent` has an earlier key of the same name as `item`. */
bool sc_json_file_check_once(const ScJsonFile *file, const cJSON *parent, const cJSON *item, GError **error);
