#include "report/github.h"

#include "model/each.h"
#include "model/text.h"
#include "report/escape.h"
#include "report/wording.h"

/* With their headings, the comment's four lists stay under 60,000 characters, and GitHub takes 65,536. */
#define MAX_LIST_BYTES 13000
#define MAX_CAUSES 25
#define MAX_TEXT_CHARS 200
#define MAX_OMISSION_CHARS 400
#define MAX_COMMENT_PAGES 3
/* In the job summary, for each rule. */
#define MAX_ERROR_CAUSES 50
#define MAX_WARNING_CAUSES 5
#define MAX_SUMMARY_PAGES 5

static void append_code(GString *text, const char *before, const char *code, size_t max_chars)
{
    g_autofree char *clipped = sc_text_clip(code, max_chars);
    g_string_append(text, before);
    sc_escape_markdown_code(text, clipped);
}

static void append_verdict(GString *text, const ScReport *report)
{
    static const char *const signs[] = {"✅", "❌", "⚠️"};
    const ScRun *run = report->run;
    g_string_append_printf(text, "## %s Site check: %s\n\n%s.", signs[report->verdict],
                           sc_wording_verdict(report->verdict), report->outcome);
    append_code(text, " Checked ", run->folder != NULL ? run->folder : run->start_url, MAX_TEXT_CHARS);
    if (run->compare_url != NULL)
        append_code(text, " against ", run->compare_folder != NULL ? run->compare_folder : run->compare_url,
                    MAX_TEXT_CHARS);
    g_string_append(text, ".\n");
}

/* Continues a line with how the finding was reached, and its id. */
static void append_context(GString *text, const ScFinding *finding, bool with_rule)
{
    if (finding->variant.viewport != NULL)
        g_string_append_printf(text, ", at a %s's width", sc_wording_device(finding));
    if (finding->variant.steps != NULL) {
        g_autofree char *steps = sc_trail_text(finding->variant.steps, SC_STEP_ARROW);
        append_code(text, ", after ", steps, MAX_TEXT_CHARS);
    }
    if (with_rule)
        append_code(text, " · ", finding->rule, MAX_TEXT_CHARS);
    if (finding->id != NULL)
        append_code(text, " · id ", finding->id, MAX_TEXT_CHARS);
}

/* Lists `items` up to `max_items` and MAX_LIST_BYTES, and counts the rest. */
static void append_list(GString *text, const GPtrArray *items, unsigned max_items,
                        void (*append_item)(GString *text, const void *item))
{
    size_t list_start = text->len;
    unsigned shown = 0;
    for (; shown < MIN(items->len, max_items); shown++) {
        size_t item_start = text->len;
        append_item(text, items->pdata[shown]);
        g_string_append_c(text, '\n');
        if (text->len - list_start > MAX_LIST_BYTES) {
            g_string_truncate(text, item_start);
            break;
        }
    }
    if (shown < items->len)
        g_string_append_printf(text, "- and %u more in the report\n", items->len - shown);
}

static void append_quoted_cause(GString *text, const void *item)
{
    const ScCause *cause = item;
    const char *subject = sc_wording_cause_subject(cause);
    g_autofree char *pages = sc_wording_urls(cause->pages, cause->first->page, MAX_COMMENT_PAGES);
    sc_markdown_printf(text, "- **%s", cause->group->info->id != NULL ? cause->group->title : "Finding");
    append_code(text, ":** ", cause->first->message, MAX_TEXT_CHARS);
    if (subject != NULL)
        append_code(text, " ", subject, MAX_TEXT_CHARS);
    append_code(text, "\\\n  On ", pages, MAX_TEXT_CHARS);
    append_context(text, cause->first, true);
}

static void append_quoted_omission(GString *text, const void *omission)
{
    append_code(text, "- ", ((const ScOmission *)omission)->text, MAX_OMISSION_CHARS);
}

static void append_section(GString *text, const char *title, const GPtrArray *causes)
{
    if (causes->len > 0)
        g_string_append_printf(text, "\n### %s (%u)\n\n", title, causes->len);
    append_list(text, causes, MAX_CAUSES, append_quoted_cause);
}

void sc_github_append_open_causes(GString *text, const ScReport *report)
{
    append_section(text, "What blocks", report->causes[SC_SECTION_BLOCKS]);
    append_section(text, "To review", report->causes[SC_SECTION_REVIEW]);
}

void sc_comment_write(const ScReport *report, FILE *out)
{
    g_autoptr(GString) text = g_string_new("<!-- sitecheck -->\n");
    append_verdict(text, report);
    sc_github_append_open_causes(text, report);
    append_section(text, "Fixed", report->causes[SC_SECTION_FIXED]);
    if (report->omissions->len + report->unchecked->len > 0)
        g_string_append(text, "\n### Not covered\n\n");
    append_list(text, report->omissions, G_MAXUINT, append_quoted_omission);
    SC_EACH_POINTER (const char, sentence, report->unchecked)
        g_string_append_printf(text, "- %s\n", sentence);
    if (report->states != NULL)
        g_string_append_printf(text, "\n%s\n", report->states);
    if (report->causes[SC_SECTION_BLOCKS]->len + report->causes[SC_SECTION_REVIEW]->len > 0) {
        g_autofree char *start = sc_wording_accept_command(report->run, "site-check-report.json");
        g_autofree char *command = g_strconcat(start, " ID --reason \"…\"", NULL);
        append_code(text, "\nIf a change is intended, download the report, run ", command,
                    MAX_OMISSION_CHARS);
        g_string_append(text, " and commit the file that it writes.\n");
    }
    (void)fputs(text->str, out);
}

void sc_github_append_counts(GString *text, const ScReport *report)
{
    g_string_append_printf(text,
                           "| Status | Count |\n|--------|-------|\n"
                           "| OK | %u |\n| Warnings | %u |\n| Errors | %u |\n",
                           report->summary.ok, report->summary.warnings, report->summary.errors);
    if (report->states != NULL)
        g_string_append_printf(text, "\n%s\n", report->states);
}

static void append_cause(GString *text, const ScCause *cause)
{
    const char *subject = sc_wording_cause_subject(cause);
    g_autofree char *pages = sc_wording_urls(cause->pages, cause->pages->pdata[0], MAX_SUMMARY_PAGES);
    sc_markdown_printf(text, "- **%u page%s:** %s", cause->pages->len, sc_text_plural(cause->pages->len),
                       sc_wording_cause(cause));
    if (subject != NULL)
        sc_markdown_printf(text, ": `%s`", subject);
    sc_markdown_printf(text, " on `%s`", pages);
    append_context(text, cause->first, false);
    g_string_append_c(text, '\n');
}

static void append_group(GString *text, const ScGroup *group)
{
    bool is_error = group->severity == SC_SEVERITY_ERROR;
    sc_markdown_printf(text, "\n### %s: %s", is_error ? "Error" : "Warning", group->title);
    if (group->info->id != NULL)
        sc_markdown_printf(text, " (`%s`)\n\n**Fix:** %s", group->rule, group->info->fix);
    g_string_append(text, "\n\n");
    unsigned shown = MIN(group->causes->len, is_error ? MAX_ERROR_CAUSES : MAX_WARNING_CAUSES);
    for (guint i = 0; i < shown; i++)
        append_cause(text, group->causes->pdata[i]);
    if (shown < group->causes->len)
        g_string_append_printf(text, "- and %u more in the reports\n", group->causes->len - shown);
}

/* No construct spans lines, so any line's end is a safe place to cut. */
static void cut(GString *text, size_t verdict_bytes, size_t max_bytes)
{
    static const char cut_note[] =
        "\nThis summary was cut to fit GitHub's size limit. The reports have the rest.\n";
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
    append_verdict(text, report);
    size_t verdict_bytes = text->len;
    g_string_append_c(text, '\n');
    sc_github_append_counts(text, report);
    if (report->omissions->len > 0)
        g_string_append(text, "\n### Not covered\n\n");
    SC_EACH_POINTER (const ScOmission, omission, report->omissions)
        sc_markdown_printf(text, "- **[SKIPPED]** %s\n", omission->text);
    for (guint i = 0; i < report->groups->len && text->len <= max_bytes; i++) {
        const ScGroup *group = report->groups->pdata[i];
        if (group->state == SC_STATE_NEW && group->severity >= SC_SEVERITY_WARNING)
            append_group(text, group);
    }
    if (text->len > max_bytes)
        cut(text, verdict_bytes, max_bytes);
    return g_string_free(text, FALSE);
}
