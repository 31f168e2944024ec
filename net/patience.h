/* Decides whether a request is made again, and when a stranger's host is asked no more. */
#pragma once

#include "model/http/response.h"
#include "net/throttle.h"
#include "net/turns.h"

/* What is remembered of a host. Starts as {0}. */
typedef struct {
    ScThrottle throttle;
    unsigned timeouts;          /* In a row. */
    const char *why_left_alone; /* Why an external host is asked no more, or NULL. */
} ScHostRecord;

/* What is remembered of a fetch. Starts as {0}. */
typedef struct {
    unsigned refusals;
    guint failure_kind; /* Of the hiccup at the current address that it was retried for, or 0. */
    bool wants_alone;   /* For that retry. */
    gint64 not_before_ms;
} ScFetchRecord;

typedef struct {
    const ScResponse *response;
    const char *retry_after; /* The header, or NULL. */
    bool is_third_party;
    bool was_shared; /* See ScTurn. */
    gint64 now_ms;
} ScHopAnswer;

/* Each records the answer, and returns whether to ask again. */
bool sc_patience_retries(ScHostRecord *host, ScTurns *turns, ScFetchRecord *fetch, const ScHopAnswer *answer);
/* A pause is taken once; after that, the host's other links stay unverified. */
bool sc_patience_retries_external(ScHostRecord *host, ScFetchRecord *fetch, const ScHopAnswer *answer);
