/* The errors that one document logs or throws, and its mixed content. */
#pragma once

#include "model/facts.h"
#include "model/http/site.h"

#include <cJSON.h>

#define SC_MAX_LOG_ENTRIES 20
#define SC_MAX_LOG_CHARS 500

typedef struct ScPageLog ScPageLog;

/* `frame` is the main frame's id, and is borrowed. */
ScPageLog *sc_page_log_new(const ScSite *site, const char *frame);
void sc_page_log_free(ScPageLog *log);

void sc_page_log_event(ScPageLog *log, const char *method, const cJSON *params);

/* Drops what has been logged so far. */
void sc_page_log_forget(ScPageLog *log);

/* Whether there have been so many messages, of any level, that no more should be listened to. */
bool sc_page_log_is_flooded(const ScPageLog *log);
bool sc_page_log_has_exception(const ScPageLog *log);

/* Adds the section "log". */
void sc_page_log_record(const ScPageLog *log, ScFacts *facts);

/* The arguments of a console call, with %s and the like filled in. */
char *sc_console_text(const cJSON *arguments, size_t max_chars);
