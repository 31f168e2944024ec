#include "report/comment.h"

#include "model/text.h"
#include "report/escape.h"
#include "report/review.h"
#include "report/wording.h"

/* With their headings, the four lists stay under 60,000 characters, and GitHub takes 65,536. */
#define MAX_LIST_BYTES 13000
#define MAX_CAUSES 25
#define MAX_TEXT_CHARS 200
#define MAX_OMISSION_CHARS 400
#define MAX_EXAMPLE_PAGES 3

static void append_code(GString *text, const char *before, const char *code, size_t max_chars)
{
    g_autofree char *clipped = sc_text_clip(code, max_chars);
    g_string_append(text, before);
    sc_escape_markdown_code(text, clipped);
}

void sc_comment_append_verdict(GString *text, const ScReport *report)
{
    static const char *const signs[] = {"✅", "❌", "⚠️"};
    const ScRun *run = report->run;
    g_autofree char *outcome = sc_wording_outcome(report);
    g_string_append_printf(text, "## %s Site check: %s\n\n%s.", signs[report->verdict],
                           sc_wording_verdict(report->verdict), outcome);
    append_code(text, " Checked ", run->folder != NULL ? run->folder : run->start_url, MAX_TEXT_CHARS);
    if (run->compare_url != NULL)
        append_code(text, " against ", run->compare_folder != NULL ? run->compare_folder : run->compare_url,
                    MAX_TEXT_CHARS);
    g_string_append(text, ".\n");
}

void sc_comment_append_way(GString *text, const ScFinding *finding, bool with_rule)
{
    if (finding->variant.viewport != NULL)
        g_string_append(text, ", at a phone's width");
    if (finding->variant.steps != NULL) {
        g_autofree char *steps = sc_wording_steps(finding->variant);
        append_code(text, ", after ", steps, MAX_TEXT_CHARS);
    }
    if (with_rule)
        append_code(text, " · ", finding->rule, MAX_TEXT_CHARS);
    if (finding->id != NULL)
        append_code(text, " · id ", finding->id, MAX_TEXT_CHARS);
}

static void append_cause(GString *text, const ScReport *report, const ScReviewItem *item)
{
    const ScFinding *first = item->cause->findings->pdata[0];
    const ScRule *rule = report->find_rule(first->rule);
    const char *subject = sc_wording_cause_subject(report, item->group, item->cause);
    g_autofree char *pages = sc_wording_urls(item->cause->pages, first->page, MAX_EXAMPLE_PAGES);
    sc_markdown_printf(text, "- **%s", rule != NULL ? rule->title : "Finding");
    append_code(text, ":** ", first->message, MAX_TEXT_CHARS);
    if (subject != NULL)
        append_code(text, " ", subject, MAX_TEXT_CHARS);
    append_code(text, "\\\n  On ", pages, MAX_TEXT_CHARS);
    sc_comment_append_way(text, first, true);
    g_string_append_c(text, '\n');
}

/* Takes back the entry that starts at `start` if the list, which starts at `list_start`, is too long now. */
static bool keep_if_it_fits(GString *text, size_t list_start, size_t start)
{
    bool fits = text->len - list_start <= MAX_LIST_BYTES;
    if (!fits)
        g_string_truncate(text, start);
    return fits;
}

static void append_rest(GString *text, unsigned count)
{
    if (count > 0)
        g_string_append_printf(text, "- and %u more in the report\n", count);
}

unsigned sc_comment_append_section(GString *text, const ScReport *report, ScSection section,
                                   const char *title)
{
    g_autoptr(GArray) items = sc_review_items(report, section);
    if (items->len == 0)
        return 0;
    g_string_append_printf(text, "\n### %s (%u)\n\n", title, items->len);
    size_t list_start = text->len;
    unsigned shown = 0;
    for (; shown < MIN(items->len, MAX_CAUSES); shown++) {
        size_t start = text->len;
        append_cause(text, report, &g_array_index(items, ScReviewItem, shown));
        if (!keep_if_it_fits(text, list_start, start))
            break;
    }
    append_rest(text, items->len - shown);
    return items->len;
}

static void append_not_covered(GString *text, const ScReport *report)
{
    g_autoptr(GPtrArray) unchecked = sc_review_unchecked(report->run);
    if (report->omissions->len + unchecked->len == 0)
        return;
    g_string_append(text, "\n### Not covered\n\n");
    size_t list_start = text->len;
    unsigned shown = 0;
    for (; shown < report->omissions->len; shown++) {
        size_t start = text->len;
        append_code(text, "- ", ((const ScOmission *)report->omissions->pdata[shown])->text,
                    MAX_OMISSION_CHARS);
        g_string_append_c(text, '\n');
        if (!keep_if_it_fits(text, list_start, start))
            break;
    }
    append_rest(text, report->omissions->len - shown);
    for (guint i = 0; i < unchecked->len; i++)
        g_string_append_printf(text, "- %s\n", (const char *)unchecked->pdata[i]);
}

void sc_comment_write(const ScReport *report, FILE *out)
{
    g_autoptr(GString) text = g_string_new("<!-- sitecheck -->\n");
    sc_comment_append_verdict(text, report);
    unsigned open = sc_comment_append_section(text, report, SC_SECTION_BLOCKS, "What blocks");
    open += sc_comment_append_section(text, report, SC_SECTION_REVIEW, "To review");
    sc_comment_append_section(text, report, SC_SECTION_FIXED, "Fixed");
    append_not_covered(text, report);
    g_autofree char *states = sc_wording_states(report);
    if (states != NULL)
        g_string_append_printf(text, "\n%s\n", states);
    if (open > 0) {
        g_autofree char *start = sc_review_accept_command(report->run, "site-check-report.json");
        g_autofree char *command = g_strconcat(start, " ID --reason \"…\"", NULL);
        append_code(text, "\nIf a change is intended, download the report, run ", command,
                    MAX_OMISSION_CHARS);
        g_string_append(text, " and commit the file that it writes.\n");
    }
    (void)fputs(text->str, out);
}
