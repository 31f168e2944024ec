/* The errors that one document and its own frames log or throw, and their mixed content. */
#pragma once

#include "browser/visit/frames.h"
#include "model/facts.h"
#include "model/http/site.h"

#include <cJSON.h>

#define SC_MAX_LOG_ENTRIES 20
#define SC_MAX_LOG_CHARS 500

typedef struct ScPageLog ScPageLog;

/* Both are borrowed. */
ScPageLog *sc_page_log_new(const ScSite *site, const ScFrames *frames);
void sc_page_log_free(ScPageLog *log);

void sc_page_log_event(ScPageLog *log, const char *method, const cJSON *params);

/* Takes what a frame logged before it became part of the page. */
void sc_page_log_catch_up(ScPageLog *log);

/* Drops what has been logged so far. */
void sc_page_log_forget(ScPageLog *log);

/* Whether there have been so many messages, of any level, that no more should be listened to. */
bool sc_page_log_is_flooded(const ScPageLog *log);
bool sc_page_log_has_exception(const ScPageLog *log);

/* Adds the section "log". */
void sc_page_log_record(const ScPageLog *log, ScFacts *facts);

/* The arguments of a console call, with %s and the like filled in. */
char *sc_console_text(const cJSON *arguments, size_t max_chars);
