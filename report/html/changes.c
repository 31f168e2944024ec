/* The HTML report's list of what the release changes. */
#include "report/html/parts.h"

#include "model/each.h"
#include "model/text.h"

#define MAX_UNFOLDED 12
#define MAX_CHANGES 500
#define MAX_PAGES 3

static void put_change(const ScHtml *html, const ScChange *change)
{
    FILE *out = html->out;
    sc_escape_html(out, "<li data-pages=\"");
    SC_EACH_POINTER (const char, url, change->pages)
        sc_escape_html(out, "%u ", sc_report_page(html->report, url)->index);
    sc_escape_html(out, "\"><span class=\"kind\">%s</span><p>", sc_wording_change(change));
    if (change->before != NULL)
        sc_escape_html(out, "<del><samp>%s</samp></del>", change->before);
    if (change->before != NULL && change->after != NULL)
        sc_escape_html(out, SC_STEP_ARROW);
    if (change->after != NULL)
        sc_escape_html(out, "<ins><samp>%s</samp></ins>", change->after);
    if (change->heading != NULL)
        sc_escape_html(out, " <samp class=\"note\">under “%s”</samp>", change->heading);
    sc_escape_html(out, "</p><p class=\"pages\">");
    for (guint i = 0; i < MIN(change->pages->len, MAX_PAGES); i++) {
        g_autofree char *label = sc_html_page_label(change->pages->pdata[i]);
        sc_html_put_link(out, sc_html_page_link(html, change->pages->pdata[i]), label);
    }
    if (change->pages->len > MAX_PAGES)
        sc_escape_html(out, "<span>and %u more</span>", change->pages->len - MAX_PAGES);
    sc_escape_html(out, "</p></li>\n");
}

void sc_html_put_changes(const ScHtml *html)
{
    const GPtrArray *changes = html->report->run->changes;
    if (changes->len == 0)
        return;
    sc_escape_html(
        html->out,
        "<section id=\"changes\"><h2>What this release changes <span class=\"count\">%u</span></h2>\n"
        "<p class=\"lead\">What visitors will notice, changed numbers first. These decide nothing.</p>"
        "<div class=\"card\"><ul>\n",
        changes->len);
    for (guint i = 0; i < MIN(changes->len, MAX_CHANGES); i++) {
        if (i == MAX_UNFOLDED)
            sc_escape_html(html->out, "</ul><details><summary>More changes</summary><ul>\n");
        put_change(html, changes->pdata[i]);
    }
    sc_escape_html(html->out, "</ul>");
    if (changes->len > MAX_CHANGES)
        sc_escape_html(html->out, "<p class=\"rest\">And %u more in the JSON report.</p>",
                       changes->len - MAX_CHANGES);
    if (changes->len > MAX_UNFOLDED)
        sc_escape_html(html->out, "</details>");
    sc_escape_html(html->out, "</div></section>\n");
}
