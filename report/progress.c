#include "report/progress.h"

#include "model/text.h"
#include "report/wording.h"

#include <string.h>

#define MIN_BAR_COLUMNS 8
#define MAX_BAR_COLUMNS 30
/* The first few items pay for the browser's start, and say little about the rest. */
#define MIN_DONE_FOR_ESTIMATE 3
#define MIN_ELAPSED_MS_FOR_ESTIMATE 1000

static char *describe_time_left(const ScProgressState *state)
{
    if (state->done < MIN_DONE_FOR_ESTIMATE || state->done >= state->total ||
        state->elapsed_ms < MIN_ELAPSED_MS_FOR_ESTIMATE)
        return g_strdup("");
    gint64 seconds = state->elapsed_ms * (state->total - state->done) / state->done / 1000 + 1;
    g_autofree char *time =
        seconds < 60 ? g_strdup_printf("%d s", (int)seconds) : sc_wording_duration(seconds * 1000);
    return g_strdup_printf(", about %s left", time);
}

static void append_repeated(GString *bar, const char *piece, unsigned count)
{
    for (unsigned i = 0; i < count; i++)
        g_string_append(bar, piece);
}

char *sc_progress_format_bar(const ScProgressState *state, unsigned width, bool colour)
{
    unsigned total = MAX(state->total, state->done);
    g_autofree char *left = describe_time_left(state);
    g_autofree char *label = g_strdup_printf("%u/%u %s%s", state->done, total, state->noun, left);
    unsigned taken = (unsigned)strlen(label) + 2;
    if (width < taken + MIN_BAR_COLUMNS)
        return width > 1 ? sc_text_clip(label, width - 1) : g_strdup("");

    unsigned columns = MIN(width - taken, MAX_BAR_COLUMNS);
    unsigned filled = total > 0 ? (unsigned)((guint64)columns * state->done / total) : 0;
    GString *bar = g_string_new(colour ? "\033[36m" : "");
    append_repeated(bar, "█", filled);
    append_repeated(bar, "░", columns - filled);
    g_string_append_printf(bar, "%s %s", colour ? "\033[0m" : "", label);
    return g_string_free(bar, FALSE);
}

char *sc_progress_format_line(const ScProgressState *state)
{
    g_autofree char *left = describe_time_left(state);
    return g_strdup_printf("Checked %u of %u %s%s.", state->done, MAX(state->total, state->done), state->noun,
                           left);
}
