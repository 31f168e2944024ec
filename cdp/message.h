/* Assembles a protocol message from its fragments, repaired so that cJSON accepts it. */
#pragma once

#include "cdp/params.h"

#include <stdbool.h>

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
