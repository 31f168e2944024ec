/* The HTML report's account of what was not covered, and of the pages that were. */
#include "report/html/parts.h"

#include "report/escape.h"

#define MAX_PAGE_ROWS 500

unsigned sc_html_count_not_covered(const ScReport *report)
{
    g_autoptr(GPtrArray) unchecked = sc_review_unchecked(report->run);
    return report->omissions->len + unchecked->len;
}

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
    g_autoptr(GPtrArray) unchecked = sc_review_unchecked(report->run);
    sc_escape_html(
        out,
        "<section id=\"not-covered\"><h2>What was not covered <span class=\"count\">%u</span></h2>\n"
        "<p class=\"lead\">The verdict says nothing about these.</p><ul class=\"card\">\n",
        sc_html_count_not_covered(report));
    for (guint i = 0; i < report->omissions->len; i++)
        put_omission(out, report->run, report->omissions->pdata[i]);
    for (guint i = 0; i < unchecked->len; i++)
        sc_escape_html(out, "<li>%s</li>\n", (const char *)unchecked->pdata[i]);
    if (report->omissions->len + unchecked->len == 0)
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
