#include "cli/watch/saves.h"

#include "model/counts.h"

/* A file that interrupts so many rounds in a row may no longer. It may still be one that an editor saves at
 * each keystroke, so a round follows. */
#define MAX_INTERRUPTIONS 5
/* A server may write its log a moment after it has answered. */
#define ECHO_MS 300

struct ScSaves {
    GHashTable *interruptions; /* Counts, by path, since a round last ended. */
    GHashTable *restless;      /* The set of the paths that have had too many. */
    bool is_in_round;
    bool has_missed;   /* One of them has changed in this round. */
    bool is_follow_up; /* This round is for no other reason. */
    gint64 ended_ms;
};

ScSaves *sc_saves_new(void)
{
    ScSaves saves = {sc_counts_new(),
                     .restless = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    return g_memdup2(&saves, sizeof saves);
}

void sc_saves_free(ScSaves *saves)
{
    g_hash_table_unref(saves->interruptions);
    g_hash_table_unref(saves->restless);
    g_free(saves);
}

bool sc_saves_note(ScSaves *saves, const char *path, gint64 now_ms)
{
    if (saves->is_in_round && sc_counts_add(saves->interruptions, path, 1) > MAX_INTERRUPTIONS)
        g_hash_table_add(saves->restless, g_strdup(path));
    if (g_hash_table_contains(saves->restless, path) &&
        (saves->is_in_round || now_ms < saves->ended_ms + ECHO_MS)) {
        saves->has_missed = true;
        return false;
    }
    saves->is_in_round = saves->is_follow_up = false;
    return true;
}

void sc_saves_begin_round(ScSaves *saves)
{
    saves->is_in_round = true;
    saves->has_missed = false;
}

bool sc_saves_end_round(ScSaves *saves, bool saw_change, gint64 now_ms)
{
    g_hash_table_remove_all(saves->interruptions);
    saves->is_in_round = false;
    saves->ended_ms = now_ms;
    saves->is_follow_up = saves->has_missed && (saw_change || !saves->is_follow_up);
    /* What changes the site is the user's file after all. */
    if (saw_change && !saves->has_missed)
        g_hash_table_remove_all(saves->restless);
    return saves->is_follow_up;
}
