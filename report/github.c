#include "report/github.h"

#include "model/each.h"
#include "model/text.h"
#include "report/comment.h"
#include "report/escape.h"
#include "report/markdown.h"
#include "report/wording.h"

#define MAX_ERROR_CAUSES 50 /* For each rule, as is the next. */
#define MAX_WARNING_CAUSES 5
#define MAX_EXAMPLE_PAGES 5

static const char cut_note[] =
    "\nThis summary was cut to fit GitHub's size limit. The reports have the rest.\n";

static void append_omissions(GString *text, const GPtrArray *omissions)
{
    if (omissions->len > 0)
        g_string_append(text, "\n### Not covered\n\n");
    SC_EACH_POINTER (const ScOmission, omission, omissions)
        sc_markdown_printf(text, "- **[SKIPPED]** %s\n", omission->text);
}

static void append_cause(GString *text, const ScReport *report, const ScGroup *group, const ScCause *cause)
{
    const char *subject = sc_wording_cause_subject(report, group, cause);
    g_autofree char *pages = sc_wording_urls(cause->pages, cause->pages->pdata[0], MAX_EXAMPLE_PAGES);
    sc_markdown_printf(text, "- **%u page%s:** %s", cause->pages->len, sc_text_plural(cause->pages->len),
                       sc_wording_cause(report, group, cause));
    if (subject != NULL)
        sc_markdown_printf(text, ": `%s`", subject);
    sc_markdown_printf(text, " on `%s`", pages);
    sc_comment_append_way(text, cause->findings->pdata[0], false);
    g_string_append_c(text, '\n');
}

static void append_group(GString *text, const ScReport *report, const ScGroup *group)
{
    bool is_error = group->severity == SC_SEVERITY_ERROR;
    const ScRule *info = report->find_rule(group->rule);
    sc_markdown_printf(text, "\n### %s: %s", is_error ? "Error" : "Warning",
                       sc_report_rule_title(report, group->rule));
    if (info != NULL)
        sc_markdown_printf(text, " (`%s`)\n\n**Fix:** %s", info->id, info->fix);
    g_string_append(text, "\n\n");
    unsigned shown = MIN(group->causes->len, is_error ? MAX_ERROR_CAUSES : MAX_WARNING_CAUSES);
    for (guint i = 0; i < shown; i++)
        append_cause(text, report, group, group->causes->pdata[i]);
    if (shown < group->causes->len)
        g_string_append_printf(text, "- and %u more in the reports\n", group->causes->len - shown);
}

/* No construct spans lines, so any line's end is a safe place to cut. */
static void cut(GString *text, size_t verdict_bytes, size_t max_bytes)
{
    if (verdict_bytes + sizeof cut_note > max_bytes) {
        g_string_truncate(text, verdict_bytes <= max_bytes ? verdict_bytes : 0);
        return;
    }
    size_t end = max_bytes - sizeof cut_note;
    while (text->str[end - 1] != '\n')
        end--;
    g_string_truncate(text, end);
    g_string_append(text, cut_note);
}

char *sc_github_summary(const ScReport *report, size_t max_bytes)
{
    GString *text = g_string_new("\n");
    sc_comment_append_verdict(text, report);
    size_t verdict_bytes = text->len;
    g_string_append_c(text, '\n');
    sc_markdown_append_summary(text, report);
    append_omissions(text, report->omissions);
    for (guint i = 0; i < report->groups->len && text->len <= max_bytes; i++) {
        const ScGroup *group = report->groups->pdata[i];
        if (group->state == SC_STATE_NEW && group->severity >= SC_SEVERITY_WARNING)
            append_group(text, report, group);
    }
    if (text->len > max_bytes)
        cut(text, verdict_bytes, max_bytes);
    return g_string_free(text, FALSE);
}
