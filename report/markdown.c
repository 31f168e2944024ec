/* The Markdown report: the roots, and then every finding, page by page. */
#include "report/formats.h"

#include "model/each.h"
#include "model/url.h"
#include "report/escape.h"
#include "report/github.h"
#include "report/wording.h"

#include <string.h>

typedef enum {
    SECTION_ERRORS,
    SECTION_WARNINGS,
    SECTION_COMPARE,
    SECTION_NOTES,
    SECTION_EXISTING,
    SECTION_FIXED,
    SECTION_IGNORED,
    SECTION_COUNT,
} Section;

static const char *const section_titles[] = {"Errors", "Warnings", "Compare Differences", "Notes", "Existing",
                                             "Fixed",  "Ignored"};

static void flush(GString *text, FILE *out)
{
    (void)fputs(text->str, out);
    g_string_truncate(text, 0);
}

static Section section_of(const ScReport *report, const ScFinding *finding)
{
    static const Section by_state[] = {[SC_STATE_EXISTING] = SECTION_EXISTING,
                                       [SC_STATE_FIXED] = SECTION_FIXED,
                                       [SC_STATE_IGNORED] = SECTION_IGNORED};
    static const Section by_severity[] = {SECTION_NOTES, SECTION_WARNINGS, SECTION_ERRORS};
    if (finding->state != SC_STATE_NEW)
        return by_state[finding->state];
    const ScRule *rule = sc_report_rule(report, finding);
    bool is_difference = rule->pair != NULL || rule->is_difference;
    return is_difference && report->run->compare_url != NULL ? SECTION_COMPARE
                                                             : by_severity[finding->severity];
}

/* A tag or a console message that ends the message is set as code. */
static void append_message(GString *text, const ScReport *report, const ScFinding *finding)
{
    size_t length = strlen(finding->message);
    if (sc_report_rule(report, finding)->subject_is_code &&
        g_str_has_suffix(finding->message, finding->subject))
        length -= strlen(finding->subject);
    g_autofree char *words = g_strndup(finding->message, length);
    bool has_code = finding->message[length] != '\0' && (length == 0 || words[length - 1] == ' ');
    sc_escape_markdown(text, has_code ? words : finding->message);
    if (has_code)
        sc_escape_markdown_code(text, finding->subject);
}

static void append_finding(GString *text, const ScReport *report, Section section, const ScFinding *finding)
{
    static const char *const levels[] = {"INFO", "WARNING", "CRITICAL"};
    g_autofree char *category = g_ascii_strup(finding->rule, (gssize)strcspn(finding->rule, "/"));
    sc_markdown_printf(text, "- **[%s]** ",
                       section == SECTION_COMPARE ? levels[finding->severity] : category);
    append_message(text, report, finding);
    if (sc_wording_culprit(sc_report_rule(report, finding), finding) != NULL)
        sc_markdown_printf(text, ": `%s`", finding->subject);
    if (finding->state == SC_STATE_NEW)
        sc_markdown_printf(text, " (%s)\n", finding->rule);
    else
        sc_markdown_printf(text, " (%s, %s)\n", finding->rule, sc_severity_name(finding->severity));
    g_autoptr(GArray) evidence = sc_wording_evidence(report, finding, SC_STEP_ARROW);
    SC_EACH (const ScEvidence, item, evidence)
        sc_markdown_printf(text, "  - %s: `%s`\n", item->label, item->text);
    if (finding->id != NULL)
        sc_markdown_printf(text, "  - Id: `%s`\n", finding->id);
    if (g_strcmp0(sc_finding_root(finding), finding->id) != 0)
        sc_markdown_printf(text, "  - Follows from: `%s`\n", finding->root);
}

static void write_section(FILE *out, const ScReport *report, Section section)
{
    g_autoptr(GString) text = g_string_new(NULL);
    const ScPage *last = NULL;
    for (guint i = 0; i < report->run->pages->len; i++) {
        const ScPage *page = report->pages[i].page;
        SC_EACH_POINTER (const ScFinding, finding, report->pages[i].findings) {
            if (section_of(report, finding) != section)
                continue;
            if (last == NULL)
                g_string_printf(text, "\n## %s\n", section_titles[section]);
            if (last != page)
                sc_markdown_printf(text, "\n### %s\n",
                                   section == SECTION_COMPARE ? sc_url_text_local(page->url) : page->url);
            append_finding(text, report, section, finding);
            last = page;
        }
        flush(text, out);
    }
    if (last == NULL && section == SECTION_COMPARE && report->run->compare_url != NULL)
        (void)fprintf(out, "\n## %s\n\n%s\n", section_titles[section],
                      report->run->pages->len > 0 ? "None found." : "Nothing was compared.");
}

static void append_header(GString *text, const ScReport *report)
{
    const ScRun *run = report->run;
    g_autofree char *date = sc_wording_start(run, "%F", "unknown");
    sc_markdown_printf(
        text,
        "# Site Check Report\n\n**Index:** %s\n**Date:** %s\n**Pages checked:** %u / %u found\n"
        "**Compare:** %s\n\n**%s:** %s.\n\n## Summary\n\n",
        run->start_url, date, run->pages->len, run->pages_found,
        run->compare_url != NULL ? run->compare_url : "none", sc_wording_verdict(report->verdict),
        report->outcome);
    sc_github_append_counts(text, report);
    sc_github_append_overview(text, report);
}

static void append_journeys(GString *text, const GArray *journeys)
{
    if (journeys->len > 0)
        g_string_append(text, "\n## Journeys\n\n| Journey | File | Result |\n|---------|------|--------|\n");
    SC_EACH (const ScJourney, journey, journeys) {
        g_autofree char *outcome = sc_wording_journey(journey);
        sc_markdown_printf(text, "| %s | %s | %s |\n", journey->title, journey->file, outcome);
    }
}

static void append_omission(GString *text, const ScOmission *omission)
{
    sc_markdown_printf(text, "- **[SKIPPED]** %s\n", omission->text);
    for (guint i = 0; i < MIN(omission->urls->len, SC_MAX_SKIPPED_LISTED); i++)
        sc_markdown_printf(text, "  - `%s`\n", (const char *)omission->urls->pdata[i]);
    if (omission->urls->len > SC_MAX_SKIPPED_LISTED)
        sc_markdown_printf(text, "  - and %u more in the JSON report\n",
                           omission->urls->len - SC_MAX_SKIPPED_LISTED);
}

static void append_not_covered(GString *text, const ScReport *report)
{
    guint unchecked = report->run->gate ? report->unchecked->len : 0;
    if (report->omissions->len + unchecked > 0)
        g_string_append(text, "\n## Not Covered\n\n");
    for (guint i = 0; i < report->omissions->len; i++)
        append_omission(text, report->omissions->pdata[i]);
    for (guint i = 0; i < unchecked; i++)
        g_string_append_printf(text, "- **[OFF]** %s\n", (const char *)report->unchecked->pdata[i]);
}

static void append_page_row(GString *text, const ScPageResult *result)
{
    const ScPage *page = result->page;
    g_autofree char *status = page->status != 0 ? g_strdup_printf("%d", page->status) : g_strdup("none");
    sc_markdown_printf(text, "| %s | %s | %s | %u | %u |\n", page->url, status, page->title,
                       result->new_counts[SC_SEVERITY_ERROR], result->new_counts[SC_SEVERITY_WARNING]);
}

void sc_markdown_write(const ScReport *report, FILE *out)
{
    g_autoptr(GString) text = g_string_new(NULL);
    append_header(text, report);
    flush(text, out);
    for (Section section = SECTION_ERRORS; section < SECTION_COUNT; section++)
        write_section(out, report, section);
    append_journeys(text, report->run->journeys);
    append_not_covered(text, report);
    sc_github_append_fixes(text, report, "## How to Fix");
    if (report->run->pages->len > 0)
        g_string_append(text, "\n## Pages Checked\n\n| Page | Status | Title | Errors | Warnings |\n"
                              "|------|--------|-------|--------|----------|\n");
    flush(text, out);
    for (guint i = 0; i < report->run->pages->len; i++) {
        append_page_row(text, &report->pages[i]);
        flush(text, out);
    }
}
