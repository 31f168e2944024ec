/* What a tool answers: under 8,000 characters of text, and pictures.
 *
 * An agent may obey what it reads, so text that may come from a page is quoted. It stands between two tags
 * whose name is random, which a page therefore cannot close, and it never starts a line. */
#pragma once

#include <cJSON.h>
#include <glib.h>
#include <stdbool.h>

/* In bytes, which keeps the limit however a client counts characters. */
#define SC_MCP_MAX_ANSWER_BYTES 7900

typedef struct {
    GString *said;   /* Our own words, which come first. */
    GString *quoted; /* Whole lines. Those at the end are dropped if the answer is too long. */
    cJSON *pictures;
    bool is_error;
} ScMcpAnswer;

ScMcpAnswer sc_mcp_answer_init(void);
void sc_mcp_answer_clear(ScMcpAnswer *answer);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ScMcpAnswer, sc_mcp_answer_clear)

/* Adds a line that holds nothing of a page. */
void sc_mcp_answer_say(ScMcpAnswer *answer, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* The same, for why the call failed. */
void sc_mcp_answer_fail(ScMcpAnswer *answer, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* Adds a line of `label`, which is ours, and at most `max_chars` of `text`. A blank text adds nothing. */
void sc_mcp_answer_quote(ScMcpAnswer *answer, const char *label, const char *text, size_t max_chars);
void sc_mcp_answer_add_picture(ScMcpAnswer *answer, GBytes *jpeg);

/* The result of a tools/call. */
cJSON *sc_mcp_answer_result(const ScMcpAnswer *answer);
