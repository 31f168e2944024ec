#include "browser/visit/stack.h"

#include "model/text.h"

#include <string.h>

#define MAX_STACK_BYTES 4000
#define MAX_URL_BYTES 2000
/* "at name (URL:LINE:COLUMN)" or "at URL:LINE:COLUMN", counted from 1. */
#define WRITTEN_FRAME "(?m)^    at (?:async )?(?:[^(\\n]* \\()?([a-z-]+://\\S+):(\\d{1,9}):(\\d{1,9})\\)?$"

static void append_frame(GString *stack, const char *url, int line, int column)
{
    if (!sc_text_is_blank(url) && strlen(url) < MAX_URL_BYTES && strchr(url, '\n') == NULL &&
        stack->len < MAX_STACK_BYTES)
        g_string_append_printf(stack, "%d %d %s\n", line, column, url);
}

static void append_call_frame(GString *stack, const cJSON *frame)
{
    if (sc_json_get(frame, "columnNumber") != NULL)
        append_frame(stack, sc_json_string(frame, "url"), sc_json_int(frame, "lineNumber"),
                     sc_json_int(frame, "columnNumber"));
}

static void append_written_frames(GString *stack, const char *description)
{
    g_autoptr(GMatchInfo) match = NULL;
    if (description == NULL || !g_utf8_validate(description, -1, NULL))
        return;
    for (g_regex_match(sc_text_regex(WRITTEN_FRAME), description, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_auto(GStrv) parts = g_match_info_fetch_all(match);
        append_frame(stack, parts[1], (int)g_ascii_strtoll(parts[2], NULL, 10) - 1,
                     (int)g_ascii_strtoll(parts[3], NULL, 10) - 1);
    }
}

char *sc_stack_of(const cJSON *details)
{
    GString *stack = g_string_new(NULL);
    /* An error that was caught and logged says more than the call that logged it. */
    SC_JSON_EACH (argument, sc_json_get(details, "args")) {
        if (stack->len == 0 && sc_text_equal(sc_json_string(argument, "subtype"), "error"))
            append_written_frames(stack, sc_json_string(argument, "description"));
    }
    if (stack->len > 0)
        return g_string_free(stack, FALSE);
    SC_JSON_EACH (frame, sc_json_get(sc_json_get(details, "stackTrace"), "callFrames"))
        append_call_frame(stack, frame);
    /* A syntax error has no stack, but a position of its own. */
    if (stack->len == 0)
        append_call_frame(stack, details);
    return g_string_free(stack, stack->len == 0);
}
