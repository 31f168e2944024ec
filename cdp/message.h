/* Builds and reads protocol messages. One that arrives is assembled from its fragments, and repaired so that
 * cJSON accepts it. This layer may not use the model's JSON helpers. */
#pragma once

#include <cJSON.h>
#include <glib.h>
#include <stdbool.h>

#ifndef SC_CJSON_CLEANUP
#define SC_CJSON_CLEANUP
G_DEFINE_AUTOPTR_CLEANUP_FUNC(cJSON, cJSON_Delete)
#endif

#define SC_MAX_MESSAGE_BYTES ((size_t)48 * 1024 * 1024)
/* A longer string is cut, so that a page which logs a huge one still gets its finding. */
#define SC_MAX_STRING_BYTES ((size_t)12 * 1024 * 1024)

typedef struct ScMessage ScMessage;

ScMessage *sc_message_new(size_t max_string_bytes, size_t max_message_bytes);
void sc_message_free(ScMessage *message);

void sc_message_feed(ScMessage *message, const char *bytes, size_t length);

/* Parses what was fed, and starts the next message. NULL if it was too long or is not JSON. */
cJSON *sc_message_finish(ScMessage *message);

/* The same for JSON that a script returned as a string, which may be NULL. */
cJSON *sc_message_parse(const char *json);

/* An object from name and cJSON value pairs, ended by NULL. Takes the values. */
cJSON *sc_params(const char *name, ...) G_GNUC_NULL_TERMINATED;

const char *sc_param_string(const cJSON *params, const char *name);
