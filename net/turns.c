#include "net/turns.h"

void sc_turns_clear(ScTurns *turns)
{
    g_datalist_clear(&turns->lasting);
}

void sc_turn_ask(ScTurn *turn, ScTurns *turns, bool alone)
{
    *turn = (ScTurn){.turns = turns, .alone = alone};
    turns->wanting_alone += alone;
}

bool sc_turn_has_come(const ScTurn *turn, gint64 now_ms)
{
    const ScTurns *turns = turn->turns;
    return turn->alone ? turns->open == 0 && now_ms >= turns->rested_ms : turns->wanting_alone == 0;
}

void sc_turn_begin(ScTurn *turn)
{
    turn->is_open = true;
    turn->was_shared = turn->turns->open++ > 0;
    turn->number = ++turn->turns->begun;
}

void sc_turn_end(ScTurn *turn, gint64 now_ms)
{
    ScTurns *turns = g_steal_pointer(&turn->turns);
    if (turns == NULL)
        return;
    turns->wanting_alone -= turn->alone;
    if (!turn->is_open)
        return;
    turn->is_open = false;
    turn->was_shared |= turns->begun != turn->number;
    turns->open--;
    turns->rested_ms = now_ms + SC_REST_MS;
}

guint sc_failure_kind(const char *what, int status, ScFailure failure)
{
    g_autofree char *name = g_strdup_printf("%s %d %d", what, status, (int)failure);
    return g_quark_from_string(name);
}

static unsigned count_lasting(const ScTurns *turns, guint kind)
{
    return GPOINTER_TO_UINT(g_datalist_id_get_data((GData **)&turns->lasting, kind));
}

bool sc_turns_suspect_load(const ScTurns *turns, guint kind)
{
    return count_lasting(turns, kind) < SC_MAX_LASTING_FAILURES;
}

void sc_turns_note_retry(ScTurns *turns, guint kind, bool has_recovered)
{
    unsigned count = has_recovered ? 0 : count_lasting(turns, kind) + 1;
    g_datalist_id_set_data(&turns->lasting, kind, GUINT_TO_POINTER(count));
}
