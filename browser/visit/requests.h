/* The requests that one document and its own frames make: which of them are worth waiting for, and how each
 * ended. */
#pragma once

#include "browser/settings.h"
#include "browser/visit/frames.h"

#include <cJSON.h>

#define SC_MAX_REQUESTS 5000

typedef struct ScRequests ScRequests;

/* All three are borrowed. */
ScRequests *sc_requests_new(const ScLoadSettings *settings, const ScSite *site, const ScFrames *frames);
void sc_requests_free(ScRequests *requests);

void sc_requests_event(ScRequests *requests, const char *method, const cJSON *params, gint64 now_ms);

/* Notes that the request `id` got a GraphQL answer with errors. */
void sc_requests_note_graphql_errors(ScRequests *requests, const char *id, const char *field);

/* Says that the page is still drawing, so that the requests which follow are not taken for noise. */
void sc_requests_renew_patience(ScRequests *requests, gint64 now_ms);

/* The time after which timers and repeated requests no longer hold the page up. */
gint64 sc_requests_noise_until_ms(const ScRequests *requests);

typedef struct {
    gint64 held_until_ms; /* Until when an open request holds the page up, or a time in the past. */
    gint64 progress_ms;   /* When the page last received something that it had not asked for before. */
    unsigned activity;    /* Grows whenever a request that holds the page up starts or ends. */
    bool script_failed;
    bool awaits_answer; /* To a script, a stylesheet or a fetch. */
    bool awaits_body;   /* Of a fetch that has been answered. */
    bool awaits_file;   /* Of any kind that was waited for, such as an image. */
    bool are_over;      /* No answer of any kind can still come. */
} ScRequestsTally;

ScRequestsTally sc_requests_tally(const ScRequests *requests);

/* Adds the section "requests". `raw_statuses` is an ScLivePage's, or NULL. */
void sc_requests_record(const ScRequests *requests, GHashTable *raw_statuses, ScFacts *facts);
