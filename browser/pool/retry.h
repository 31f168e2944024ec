/* Decides whether a page gets another try. */
#pragma once

#include "model/facts.h"
#include "net/throttle.h"
#include "net/turns.h"

#define SC_MAX_TRANSIENT_RETRIES 5
#define SC_MAX_KILLED_RETRIES 3

/* What has gone wrong with one page so far. */
typedef struct {
    GHashTable *failed_once; /* URLs */
    GHashTable *retried;     /* Those that the current try is for, to their kind of failure. */
    bool wants_alone;        /* The next try is to have the site to itself. */
    char *first_trouble;
    char *troubled_url; /* What that was about, or NULL for a crash. */
    unsigned retries;
    unsigned refusals;
    unsigned crashes;
    unsigned kills;
} ScTries;

void sc_tries_clear(ScTries *tries);

/* The circumstances of a load. */
typedef struct {
    ScThrottle *throttle;
    ScTurns *turns;
    /* The run's set of URLs (owned strings) that have failed twice in a row, which earn no page another try.
     */
    GHashTable *lasting;
    bool was_shared; /* See ScTurn. */
    gint64 now_ms;
} ScTryContext;

bool sc_tries_after_load(ScTries *tries, const ScFacts *facts, const ScTryContext *context);

/* After the tab was lost, by a crash or because it was `killed` from outside. */
bool sc_tries_after_crash(ScTries *tries, bool killed);

void sc_tries_note_trouble(ScTries *tries, const char *trouble);

/* What went wrong in an earlier try but not in the one that gave `facts`, or NULL. */
const char *sc_tries_passing_trouble(const ScTries *tries, const ScFacts *facts);

/* Whether it failed in a way that another try may not: by a dropped connection, a gateway error or a 429. */
bool sc_resource_may_recover(const ScResource *resource);

/* Whether this outcome may mean that the whole site is down. */
bool sc_facts_suggest_outage(const ScFacts *facts);
