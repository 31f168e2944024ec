#include "sitemap/read/repair.h"

#include <string.h>

/* Enough to see the whole of any reference or tag name that matters. */
#define LOOKAHEAD_BYTES 64

static bool starts_reference(const char *text)
{
    if (text[1] != '#')
        return g_str_has_prefix(text, "&amp;") || g_str_has_prefix(text, "&lt;") ||
               g_str_has_prefix(text, "&gt;") || g_str_has_prefix(text, "&quot;") ||
               g_str_has_prefix(text, "&apos;");
    bool is_hex = text[2] == 'x';
    const char *digits = text + 2 + is_hex;
    size_t count = strspn(digits, is_hex ? G_CSET_DIGITS "abcdefABCDEF" : G_CSET_DIGITS);
    return count > 0 && count < LOOKAHEAD_BYTES / 2 && digits[count] == ';';
}

static size_t enter(ScRepair *repair, ScRepairState state, const char *delimiter)
{
    repair->state = state;
    return strlen(delimiter);
}

static void announce_tag(const ScRepair *repair, const char *name)
{
    size_t length = strcspn(name, " \t\r\n/<>");
    if (length < LOOKAHEAD_BYTES - 1)
        repair->on_tag(name, length, repair->data);
}

/* Each step takes at least one byte, and returns how many. */
static size_t step_in_markup(ScRepair *repair, const char *text)
{
    if (text[0] == '<' && text[1] == '!' && g_str_has_prefix(text, "<!--"))
        return enter(repair, SC_REPAIR_IN_COMMENT, "<!--");
    if (text[0] == '<' && text[1] == '!' && g_str_has_prefix(text, "<![CDATA["))
        return enter(repair, SC_REPAIR_IN_CDATA, "<![CDATA[");
    if (text[0] == '<' && g_ascii_isalpha(text[1]))
        announce_tag(repair, text + 1);
    if (text[0] == '&' && !starts_reference(text)) {
        g_string_append(repair->output, "&amp;");
        return 1;
    }
    size_t length = 1 + strcspn(text + 1, "<&");
    g_string_append_len(repair->output, text, (gssize)length);
    return length;
}

static size_t step_in_cdata(ScRepair *repair, const char *text)
{
    if (g_str_has_prefix(text, "]]>"))
        return enter(repair, SC_REPAIR_IN_MARKUP, "]]>");
    if (*text == '&' || *text == '<' || *text == '>')
        g_string_append(repair->output, *text == '&' ? "&amp;" : *text == '<' ? "&lt;" : "&gt;");
    else
        g_string_append_c(repair->output, *text);
    return 1;
}

void sc_repair_run(ScRepair *repair, GString *input, bool is_last)
{
    size_t end = is_last ? input->len : input->len - MIN(input->len, LOOKAHEAD_BYTES);
    size_t used = 0;
    while (used < end) {
        const char *text = input->str + used;
        if (repair->state == SC_REPAIR_IN_MARKUP)
            used += step_in_markup(repair, text);
        else if (repair->state == SC_REPAIR_IN_CDATA)
            used += step_in_cdata(repair, text);
        else
            used += g_str_has_prefix(text, "-->") ? enter(repair, SC_REPAIR_IN_MARKUP, "-->") : 1;
    }
    g_string_erase(input, 0, (gssize)used);
}
