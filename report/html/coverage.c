/* The HTML report's account of what was not covered, and of the pages, presses and journeys that were. */
#include "report/html/parts.h"

#include "model/each.h"
#include "model/text.h"

#define MAX_PAGE_ROWS 500
#define MAX_PRESS_ROWS 1000

static void put_omission(FILE *out, const ScRun *run, const ScOmission *omission)
{
    g_autofree char *text = sc_html_without_servers(run, omission->text);
    if (omission->urls->len == 0) {
        sc_escape_html(out, "<li><samp>%s</samp></li>\n", text);
        return;
    }
    sc_escape_html(out, "<li><details><summary>%s</summary><ul>", text);
    /* Not links: some of these sign out, and some were excluded so that nothing requests them. */
    for (guint i = 0; i < MIN(omission->urls->len, SC_MAX_SKIPPED_LISTED); i++) {
        g_autofree char *url = sc_html_without_servers(run, omission->urls->pdata[i]);
        sc_escape_html(out, "<li><code>%s</code></li>\n", url);
    }
    if (omission->urls->len > SC_MAX_SKIPPED_LISTED)
        sc_escape_html(out, "<li class=\"rest\">And %u more in the JSON report.</li>",
                       omission->urls->len - SC_MAX_SKIPPED_LISTED);
    sc_escape_html(out, "</ul></details></li>\n");
}

void sc_html_put_not_covered(const ScHtml *html)
{
    FILE *out = html->out;
    const ScReport *report = html->report;
    unsigned count = report->omissions->len + report->unchecked->len;
    sc_escape_html(out, "<section id=\"not-covered\"><h2>Not covered</h2>\n"
                        "<p class=\"lead\">The verdict says nothing about these.</p><ul class=\"card\">\n");
    for (guint i = 0; i < report->omissions->len; i++)
        put_omission(out, report->run, report->omissions->pdata[i]);
    SC_EACH_POINTER (const char, sentence, report->unchecked)
        sc_escape_html(out, "<li>%s</li>\n", sentence);
    if (count == 0)
        sc_escape_html(out, "<li>Every pass ran, on every page that was found.</li>\n");
    sc_escape_html(out, "</ul></section>\n");
}

static void put_count_cell(FILE *out, const ScPageResult *result, ScSeverity severity)
{
    unsigned count = result->new_counts[severity];
    sc_escape_html(out, "<td class=\"%s\">%u</td>", count > 0 ? sc_severity_name(severity) : "none", count);
}

static void put_page_row(const ScHtml *html, const ScPageResult *result)
{
    FILE *out = html->out;
    sc_escape_html(out, "<tr><td>");
    sc_html_put_where(html, result->page->url);
    sc_escape_html(out, "<samp class=\"note\">%s</samp></td>", result->page->title);
    if (result->page->status != 0)
        sc_escape_html(out, "<td>%u</td>", (unsigned)result->page->status);
    else
        sc_escape_html(out, "<td>none</td>");
    put_count_cell(out, result, SC_SEVERITY_ERROR);
    put_count_cell(out, result, SC_SEVERITY_WARNING);
    sc_escape_html(out, "</tr>\n");
}

void sc_html_put_pages(const ScHtml *html)
{
    unsigned count = html->report->run->pages->len;
    sc_escape_html(
        html->out,
        "<section id=\"pages\"><h2>Pages checked <span class=\"count\">%u</span></h2><div class=\"card\">"
        "<table>\n<thead><tr><th>Page</th><th>Status</th><th>Errors</th><th>Warnings</th></tr></thead>\n"
        "<tbody>\n",
        count);
    for (guint i = 0; i < MIN(count, MAX_PAGE_ROWS); i++)
        put_page_row(html, &html->report->pages[i]);
    sc_escape_html(html->out, "</tbody></table>");
    sc_html_put_rest(html->out, count - MIN(count, MAX_PAGE_ROWS));
    sc_escape_html(html->out, "</div></section>\n");
}

static const char *describe_outcome(const char *outcome)
{
    static const char *const words[][2] = {
        {SC_PRESSED_FAILED, "Failed"},
        {SC_PRESSED_HELD, "Tried as far as a write"},
        {SC_PRESSED_LED, "Led to another address"},
        {SC_PRESSED_SHOWED, "Showed something"},
        {SC_PRESSED_ASKED, "Asked for something"},
        {SC_PRESSED_NOTHING, "No effect was seen"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(words); i++) {
        if (sc_text_equal(outcome, words[i][0]))
            return words[i][1];
    }
    return outcome;
}

static void put_press(FILE *out, const ScPageResult *result, const ScPressed *pressed)
{
    g_autofree char *page = sc_html_page_label(result->page->url);
    g_autofree char *steps = sc_trail_text(pressed->variant.steps, SC_STEP_ARROW);
    sc_escape_html(out,
                   "<tr data-page=\"%u\"><td><samp>%s</samp></td><td><samp>%s</samp>%s</td><td "
                   "class=\"%s\">%s</td></tr>\n",
                   result->index, page, steps,
                   pressed->variant.viewport != NULL ? ", at a phone's width" : "",
                   sc_text_equal(pressed->outcome, SC_PRESSED_FAILED) ? "error" : "none",
                   describe_outcome(pressed->outcome));
}

void sc_html_put_presses(const ScHtml *html)
{
    const ScReport *report = html->report;
    unsigned count = sc_coverage_presses(report->run).pressed;
    if (count == 0)
        return;
    sc_escape_html(
        html->out,
        "<section id=\"presses\"><h2>Controls pressed <span class=\"count\">%u</span></h2>"
        "<details class=\"card\"><summary>Each press, and what came of it</summary><table class=\"prose\">\n"
        "<thead><tr><th>Page</th><th>Steps</th><th>Outcome</th></tr></thead><tbody>\n",
        count);
    unsigned shown = 0;
    for (guint i = 0; i < report->run->pages->len; i++) {
        SC_EACH (const ScPressed, pressed, report->pages[i].page->pressed) {
            if (shown++ < MAX_PRESS_ROWS)
                put_press(html->out, &report->pages[i], pressed);
        }
    }
    sc_escape_html(html->out, "</tbody></table>");
    if (count > MAX_PRESS_ROWS)
        sc_escape_html(html->out, "<p class=\"rest\">And %u more in the JSON report.</p>",
                       count - MAX_PRESS_ROWS);
    sc_escape_html(html->out, "</details></section>\n");
}

void sc_html_put_journeys(const ScHtml *html)
{
    const GArray *journeys = html->report->run->journeys;
    if (journeys->len == 0)
        return;
    sc_escape_html(
        html->out,
        "<section id=\"journeys\"><h2>Journeys <span class=\"count\">%u</span></h2><div class=\"card\">"
        "<table "
        "class=\"prose\">\n<thead><tr><th>Journey</th><th>Recording</th><th>Outcome</th></tr></"
        "thead><tbody>\n",
        journeys->len);
    SC_EACH (const ScJourney, journey, journeys) {
        g_autofree char *outcome = sc_wording_journey(journey);
        const char *tone = journey->failed_step > 0 ? "error" : "warning";
        sc_escape_html(html->out,
                       "<tr><td><samp>%s</samp></td><td><code>%s</code></td><td class=\"%s\">%s</td></tr>\n",
                       journey->title, journey->file, journey->passed ? "pass" : tone, outcome);
    }
    sc_escape_html(html->out, "</tbody></table></div></section>\n");
}
