#include "report/github.h"

#include "model/each.h"
#include "model/text.h"
#include "report/escape.h"
#include "report/wording.h"

#include <string.h>

#define MAX_TEXT_CHARS 200
#define MAX_OMISSION_CHARS 400
#define MAX_PAGES 3
#define MAX_FOLLOWERS 5

/* Of one list. */
typedef struct {
    unsigned items;
    size_t bytes;
} Room;

/* With their headings, the comment's five lists stay under 60,000 characters, and GitHub takes 65,536. */
static const Room comment_room = {25, 11000};
static const Room summary_room = {200, SC_GITHUB_MAX_SUMMARY_BYTES};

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
    const char *file = run->compare_folder != NULL ? run->compare_folder : run->compare_snapshot;
    if (run->compare_url != NULL)
        append_code(text, " against ", file != NULL ? file : run->compare_url, MAX_TEXT_CHARS);
    g_string_append(text, ".\n");
}

/* Continues a line with how the finding was reached, and its id. */
static void append_context(GString *text, const ScFinding *finding)
{
    if (finding->variant.viewport != NULL)
        g_string_append_printf(text, ", at a %s's width", sc_wording_device(finding));
    if (finding->variant.steps != NULL) {
        g_autofree char *steps = sc_trail_text(finding->variant.steps, SC_STEP_ARROW);
        append_code(text, ", after ", steps, MAX_TEXT_CHARS);
    }
    append_code(text, " · ", finding->rule, MAX_TEXT_CHARS);
    if (finding->id != NULL)
        append_code(text, " · id ", finding->id, MAX_TEXT_CHARS);
}

/* Lists `items` as far as there is room, and counts the rest. */
static void append_list(GString *text, const GPtrArray *items, Room room,
                        void (*append_item)(GString *text, const void *item))
{
    size_t list_start = text->len;
    unsigned shown = 0;
    for (; shown < MIN(items->len, room.items); shown++) {
        size_t item_start = text->len;
        append_item(text, items->pdata[shown]);
        g_string_append_c(text, '\n');
        if (text->len - list_start > room.bytes) {
            g_string_truncate(text, item_start);
            break;
        }
    }
    if (shown < items->len)
        g_string_append_printf(text, "- and %u more in the report\n", items->len - shown);
}

static void append_cause(GString *text, const ScCause *cause, const char *indent)
{
    const char *subject = sc_wording_cause_subject(cause);
    g_autofree char *pages = sc_wording_urls(cause->pages, cause->first->page, MAX_PAGES);
    g_autofree char *location = sc_wording_location(cause->located);
    g_string_append(text, indent);
    sc_markdown_printf(text, "- **%s", cause->info->id != NULL ? cause->title : "Finding");
    append_code(text, ":** ", cause->first->message, MAX_TEXT_CHARS);
    if (subject != NULL && strstr(cause->first->message, subject) == NULL)
        append_code(text, " ", subject, MAX_TEXT_CHARS);
    if (location != NULL)
        append_code(text, " at ", location, SC_MAX_SHOWN_CHARS);
    g_string_append_printf(text, "\\\n%s", indent);
    append_code(text, "  On ", pages, MAX_TEXT_CHARS);
    append_context(text, cause->first);
}

static void append_root(GString *text, const void *item)
{
    const ScRoot *root = item;
    unsigned shown = MIN(root->causes->len, 1 + MAX_FOLLOWERS);
    append_cause(text, root->cause, "");
    for (guint i = 1; i < shown; i++) {
        g_string_append_c(text, '\n');
        append_cause(text, root->causes->pdata[i], "  ");
    }
    if (shown < root->causes->len)
        g_string_append_printf(text, "\n  - and %u more in the report", root->causes->len - shown);
}

static void append_change(GString *text, const void *item)
{
    const ScChange *change = item;
    g_autofree char *pages = sc_wording_urls(change->pages, change->pages->pdata[0], MAX_PAGES);
    g_string_append_printf(text, "- **%s:**", sc_wording_change(change));
    if (change->before != NULL)
        append_code(text, " ", change->before, MAX_OMISSION_CHARS);
    if (change->after != NULL)
        append_code(text, change->before != NULL ? SC_STEP_ARROW : " ", change->after, MAX_OMISSION_CHARS);
    if (change->heading != NULL)
        append_code(text, " under ", change->heading, MAX_TEXT_CHARS);
    if (!sc_change_is_of_page(change) || change->pages->len > 1)
        append_code(text, " on ", pages, MAX_TEXT_CHARS);
}

static void append_quoted_omission(GString *text, const void *omission)
{
    append_code(text, "- ", ((const ScOmission *)omission)->text, MAX_OMISSION_CHARS);
}

static void append_section(GString *text, const char *title, const GPtrArray *items, Room room,
                           void (*append_item)(GString *text, const void *item))
{
    if (items->len > 0)
        g_string_append_printf(text, "\n### %s (%u)\n\n", title, items->len);
    append_list(text, items, room, append_item);
}

static void append_overview(GString *text, const ScReport *report, Room room)
{
    append_section(text, "What blocks", report->sections[SC_SECTION_BLOCKS], room, append_root);
    append_section(text, "To review", report->sections[SC_SECTION_REVIEW], room, append_root);
    append_section(text, "What this release changes", report->run->changes, room, append_change);
}

void sc_github_append_overview(GString *text, const ScReport *report)
{
    append_overview(text, report, summary_room);
}

void sc_github_append_fixes(GString *text, const ScReport *report, const char *heading)
{
    g_autoptr(GHashTable) listed = g_hash_table_new(NULL, NULL);
    SC_EACH_POINTER (const ScRoot, root, report->roots) {
        const ScRule *rule = root->cause->info;
        if (rule->id == NULL || root->cause->first->state != SC_STATE_NEW ||
            !g_hash_table_add(listed, (gpointer)rule))
            continue;
        if (g_hash_table_size(listed) == 1)
            g_string_append_printf(text, "\n%s\n\n", heading);
        sc_markdown_printf(text, "- `%s`: %s\n", rule->id, rule->fix);
    }
}

void sc_comment_write(const ScReport *report, FILE *out)
{
    g_autoptr(GString) text = g_string_new("<!-- sitecheck -->\n");
    append_verdict(text, report);
    append_overview(text, report, comment_room);
    append_section(text, "Fixed", report->sections[SC_SECTION_FIXED], comment_room, append_root);
    if (report->omissions->len + report->unchecked->len > 0)
        g_string_append(text, "\n### Not covered\n\n");
    append_list(text, report->omissions, (Room){G_MAXUINT, comment_room.bytes}, append_quoted_omission);
    SC_EACH_POINTER (const char, sentence, report->unchecked)
        g_string_append_printf(text, "- %s\n", sentence);
    if (report->states != NULL)
        g_string_append_printf(text, "\n%s\n", report->states);
    if (report->sections[SC_SECTION_BLOCKS]->len + report->sections[SC_SECTION_REVIEW]->len > 0) {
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

/* No code span or emphasis spans lines, so any line's end is a safe place to cut. */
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
    sc_github_append_overview(text, report);
    sc_github_append_fixes(text, report, "### How to fix");
    if (text->len > max_bytes)
        cut(text, verdict_bytes, max_bytes);
    return g_string_free(text, FALSE);
}
