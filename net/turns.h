/* Counts the pages and requests that are open to a site, so that one of them can have it to itself. What
 * failed among many is tried alone before it is blamed, since our own load may have been the cause. */
#pragma once

#include "model/http/response.h"

/* After so many failures of one kind in a row that a second try did not cure, the load is not their cause.
 * Without this, a thousand broken images would be asked for one at a time. */
#define SC_MAX_LASTING_FAILURES 4
/* A server needs a moment to notice that the others have gone. */
#define SC_REST_MS 200

/* Of one site, or of a host that belongs to none. Starts as {0}. */
typedef struct {
    unsigned open;
    unsigned wanting_alone; /* Waiting or open. Nothing else starts meanwhile. */
    guint64 begun;
    gint64 rested_ms;
    GData *lasting; /* A kind of failure to how many of it lasted in a row. */
} ScTurns;

/* One try of a page or a request. Starts as {0}. */
typedef struct {
    ScTurns *turns; /* NULL unless it is waiting or open. */
    bool alone;
    bool is_open;
    bool was_shared; /* Something else was open at some time during it. */
    guint64 number;
} ScTurn;

void sc_turns_clear(ScTurns *turns);

void sc_turn_ask(ScTurn *turn, ScTurns *turns, bool alone);
bool sc_turn_has_come(const ScTurn *turn, gint64 now_ms);
void sc_turn_begin(ScTurn *turn);
/* Also gives up one that has not begun. Does nothing to one that has ended. */
void sc_turn_end(ScTurn *turn, gint64 now_ms);

/* A number, never 0, that is equal for like failures. `what` names what failed, as "probe". */
guint sc_failure_kind(const char *what, int status, ScFailure failure);

/* Whether a failure of this kind is still worth a try alone. */
bool sc_turns_suspect_load(const ScTurns *turns, guint kind);
void sc_turns_note_retry(ScTurns *turns, guint kind, bool has_recovered);
