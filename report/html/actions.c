/* The HTML report's account of what was done on the pages. */
#include "report/html/parts.h"

#include "model/each.h"
#include "model/text.h"
#include "report/escape.h"
#include "report/wording.h"

#define MAX_PRESS_ROWS 1000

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
    g_autofree char *steps = sc_wording_steps(pressed->variant);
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
