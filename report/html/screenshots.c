/* The HTML report's screenshots, each page with its errors. */
#include "report/html/parts.h"

#include "report/escape.h"
#include "report/wording.h"

#define MAX_ERRORS_A_PAGE 3

static bool is_pictured(const ScPage *page)
{
    return page->screenshot != NULL || page->reference_screenshot != NULL;
}

bool sc_html_has_screenshots(const ScReport *report)
{
    for (guint i = 0; i < report->run->pages->len; i++) {
        if (is_pictured(report->pages[i].page))
            return true;
    }
    return false;
}

/* `site` is NULL where there is only one. */
static void put_picture(FILE *out, GBytes *jpeg, const char *site, const char *label)
{
    if (jpeg == NULL)
        return;
    g_autofree char *encoded = g_base64_encode(g_bytes_get_data(jpeg, NULL), g_bytes_get_size(jpeg));
    sc_escape_html(out, "<figure>");
    if (site != NULL)
        sc_escape_html(out, "<figcaption>%s</figcaption>", site);
    sc_escape_html(out, "<img alt=\"%s of %s\" src=\"data:image/jpeg;base64,",
                   site != NULL ? site : "Screenshot", label);
    (void)fputs(encoded, out);
    sc_escape_html(out, "\"></figure>\n");
}

/* Errors, and the warnings that explain a difference between the two pictures. */
static bool is_caption(const ScReport *report, const ScFinding *finding)
{
    ScSeverity least =
        sc_report_rule(report, finding)->pair != NULL ? SC_SEVERITY_WARNING : SC_SEVERITY_ERROR;
    return finding->state == SC_STATE_NEW && finding->severity >= least;
}

static void put_captions(FILE *out, const ScReport *report, const ScPageResult *result)
{
    unsigned count = 0;
    sc_escape_html(out, "<ul>");
    for (guint i = 0; i < result->findings->len; i++) {
        const ScFinding *finding = result->findings->pdata[i];
        if (!is_caption(report, finding) || ++count > MAX_ERRORS_A_PAGE)
            continue;
        sc_escape_html(out, "<li><samp>%s</samp>", finding->message);
        if (sc_wording_culprit(report, finding) != NULL)
            sc_escape_html(out, " <code>%s</code>", sc_wording_short_url(finding->subject, finding->page));
        sc_html_put_evidence(out, report, finding);
        sc_escape_html(out, "</li>");
    }
    if (count > MAX_ERRORS_A_PAGE)
        sc_escape_html(out, "<li class=\"rest\">And %u more under Findings.</li>", count - MAX_ERRORS_A_PAGE);
    sc_escape_html(out, "</ul>");
}

static void put_page(FILE *out, const ScReport *report, const ScPageResult *result)
{
    const ScPage *page = result->page;
    bool is_pair = page->reference_screenshot != NULL;
    g_autofree char *label = sc_html_page_label(page->url);
    sc_escape_html(out, "<article class=\"shot%s\"><header><h3>", is_pair ? " pair" : "");
    sc_html_put_link(out, page->url, label);
    sc_escape_html(
        out, "</h3><label><input type=\"checkbox\"> Enlarge</label></header><div class=\"pictures\">\n");
    put_picture(out, page->screenshot, is_pair ? "Preview" : NULL, label);
    put_picture(out, page->reference_screenshot, "Production", label);
    sc_escape_html(out, "</div>");
    put_captions(out, report, result);
    sc_escape_html(out, "</article>\n");
}

void sc_html_put_screenshots(FILE *out, const ScReport *report)
{
    if (!sc_html_has_screenshots(report))
        return;
    sc_escape_html(out,
                   "<section id=\"screenshots\"><h2>Screenshots</h2>\n"
                   "<p class=\"lead\">The first pages with errors. An element at fault is outlined.</p>\n"
                   "<div class=\"shots\">\n");
    for (guint i = 0; i < report->run->pages->len; i++) {
        if (is_pictured(report->pages[i].page))
            put_page(out, report, &report->pages[i]);
    }
    sc_escape_html(out, "</div></section>\n");
}
