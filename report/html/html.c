#include "report/html/html.h"

#include "model/text.h"
#include "report/escape.h"
#include "report/html/parts.h"
#include "report/wording.h"

#define MAX_PAGE_ROWS 500
#define SHA256_BYTES 32
/* The least share of the bar that a status gets, so that one bad page in 10,000 shows. */
#define MIN_BAR_PERMILLE 8

extern const char sc_html_style[];
extern const char sc_html_script[];

static char *hash_for_policy(const char *source)
{
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
    guint8 digest[SHA256_BYTES];
    gsize length = sizeof digest;
    g_checksum_update(checksum, (const guchar *)source, -1);
    g_checksum_get_digest(checksum, digest, &length);
    return g_base64_encode(digest, length);
}

static void put_head(FILE *out, const ScReport *report)
{
    g_autofree char *style_hash = hash_for_policy(sc_html_style);
    g_autofree char *script_hash = hash_for_policy(sc_html_script);
    g_autofree char *outcome = sc_wording_outcome(report);
    sc_escape_html(
        out,
        "<!doctype html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
        "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; img-src data:; "
        "style-src 'sha256-%s'; script-src 'sha256-%s'; base-uri 'none'; form-action 'none'\">\n"
        "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
        "<meta name=\"referrer\" content=\"no-referrer\">\n"
        "<meta name=\"description\" content=\"%s\">\n"
        "<title>%s: site check of %s</title>\n<link rel=\"icon\" href=\"data:,\">\n<style>",
        style_hash, script_hash, outcome, sc_wording_verdict(report->verdict), report->run->start_url);
    (void)fputs(sc_html_style, out);
    sc_escape_html(out, "</style>\n</head>\n<body>\n");
}

static void put_facts(FILE *out, const ScRun *run)
{
    g_autofree char *date = sc_wording_date(run);
    g_autofree char *duration = sc_wording_duration(run->duration_ms);
    sc_escape_html(out, "<dl class=\"facts\">");
    if (!sc_text_is_blank(run->start_url)) {
        sc_escape_html(out, "<dt>Site</dt><dd>");
        sc_html_put_link(out, run->start_url, run->start_url);
        sc_escape_html(out, "</dd>");
    }
    if (!sc_text_is_blank(run->compare_url)) {
        sc_escape_html(out, "<dt>Compared with</dt><dd>");
        sc_html_put_link(out, run->compare_url, run->compare_url);
        sc_escape_html(out, "</dd>");
    }
    sc_escape_html(out, "<dt>Run</dt><dd>%s, %u of %u page%s found, in %s</dd></dl>\n", date, run->pages->len,
                   run->pages_found, sc_text_plural(run->pages_found), duration);
}

static void put_score(FILE *out, const ScReport *report)
{
    const struct {
        const char *name;
        const char *label;
        unsigned count;
    } parts[] = {{"error", "with errors", report->summary.errors},
                 {"warning", "with warnings only", report->summary.warnings},
                 {"ok", "OK", report->summary.ok}};
    unsigned starts[G_N_ELEMENTS(parts) + 1] = {0};
    sc_escape_html(out, "<div class=\"score\"><ul>");
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++) {
        unsigned share = (unsigned)((guint64)parts[i].count * 1000 / report->run->pages->len);
        starts[i + 1] = starts[i] + (parts[i].count > 0 ? MAX(share, MIN_BAR_PERMILLE) : 0);
        sc_escape_html(out, "<li class=\"%s\"><b>%u</b> page%s %s</li>",
                       parts[i].count > 0 ? parts[i].name : "none", parts[i].count,
                       sc_text_plural(parts[i].count), parts[i].label);
    }
    sc_escape_html(out, "</ul><svg viewBox=\"0 0 %u 1\" preserveAspectRatio=\"none\" aria-hidden=\"true\">",
                   starts[G_N_ELEMENTS(parts)]);
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++)
        sc_escape_html(out, "<rect class=\"%s\" x=\"%u\" width=\"%u\" height=\"1\"/>", parts[i].name,
                       starts[i], starts[i + 1] - starts[i]);
    sc_escape_html(out, "</svg>");
    g_autofree char *states = sc_wording_states(report);
    if (states != NULL)
        sc_escape_html(out, "<p>Findings that do not count: %s.</p>", states);
    sc_escape_html(out, "</div>\n");
}

static void put_navigation(FILE *out, const ScReport *report)
{
    sc_escape_html(out, "<nav aria-label=\"Sections\"><a href=\"#findings\">Findings</a>");
    if (sc_html_has_screenshots(report))
        sc_escape_html(out, "<a href=\"#screenshots\">Screenshots</a>");
    if (report->omissions->len > 0)
        sc_escape_html(out, "<a href=\"#not-covered\">Not covered</a>");
    sc_escape_html(out, "<a href=\"#pages\">Pages</a></nav>");
}

static void put_verdict(FILE *out, const ScReport *report)
{
    g_autofree char *outcome = sc_wording_outcome(report);
    sc_escape_html(out, "<header class=\"top\"><span>Site check report</span>");
    if (report->run->pages->len > 0)
        put_navigation(out, report);
    sc_escape_html(
        out,
        "</header>\n<main>\n<section class=\"verdict %s\"><div><h1>%s</h1>\n<p class=\"outcome\">%s.</p>\n",
        sc_verdict_name(report->verdict), sc_wording_verdict(report->verdict), outcome);
    put_facts(out, report->run);
    sc_escape_html(out, "</div>");
    if (report->run->pages->len > 0)
        put_score(out, report);
    sc_escape_html(out, "</section>\n");
}

static void put_omission(FILE *out, const ScOmission *omission)
{
    if (omission->urls->len == 0) {
        sc_escape_html(out, "<p><samp>%s</samp></p>\n", omission->text);
        return;
    }
    sc_escape_html(out, "<details><summary>%s</summary><ul>", omission->text);
    /* Not links: some of these sign out, and some were excluded so that nothing requests them. */
    for (guint i = 0; i < MIN(omission->urls->len, SC_MAX_SKIPPED_LISTED); i++)
        sc_escape_html(out, "<li><code>%s</code></li>\n", (const char *)omission->urls->pdata[i]);
    if (omission->urls->len > SC_MAX_SKIPPED_LISTED)
        sc_escape_html(out, "<li class=\"rest\">And %u more in the JSON report.</li>",
                       omission->urls->len - SC_MAX_SKIPPED_LISTED);
    sc_escape_html(out, "</ul></details>\n");
}

static void put_omissions(FILE *out, const ScReport *report)
{
    if (report->omissions->len == 0)
        return;
    sc_escape_html(out, "<section id=\"not-covered\"><h2>Not covered</h2><div class=\"card\">\n");
    for (guint i = 0; i < report->omissions->len; i++)
        put_omission(out, report->omissions->pdata[i]);
    sc_escape_html(out, "</div></section>\n");
}

static void put_count_cell(FILE *out, const ScPageResult *result, ScSeverity severity)
{
    unsigned count = result->new_counts[severity];
    sc_escape_html(out, "<td class=\"%s\">%u</td>", count > 0 ? sc_severity_name(severity) : "none", count);
}

static void put_page_row(FILE *out, const ScPageResult *result)
{
    g_autofree char *label = sc_html_page_label(result->page->url);
    sc_escape_html(out, "<tr><td>");
    sc_html_put_link(out, result->page->url, label);
    sc_escape_html(out, " <samp class=\"note\">%s</samp></td>", result->page->title);
    if (result->page->status != 0)
        sc_escape_html(out, "<td>%u</td>", (unsigned)result->page->status);
    else
        sc_escape_html(out, "<td>none</td>");
    put_count_cell(out, result, SC_SEVERITY_ERROR);
    put_count_cell(out, result, SC_SEVERITY_WARNING);
    sc_escape_html(out, "</tr>\n");
}

static void put_pages(FILE *out, const ScReport *report)
{
    unsigned count = report->run->pages->len;
    sc_escape_html(out,
                   "<section id=\"pages\"><h2>Pages checked</h2><div class=\"card\"><table>\n"
                   "<thead><tr><th>Page</th><th>Status</th><th>Errors</th><th>Warnings</th></tr></thead>\n"
                   "<tbody>\n");
    for (guint i = 0; i < MIN(count, MAX_PAGE_ROWS); i++)
        put_page_row(out, &report->pages[i]);
    sc_escape_html(out, "</tbody></table><p class=\"rest\">");
    if (count > MAX_PAGE_ROWS)
        sc_escape_html(out, "And %u more: allow script, or see the JSON or Markdown report.",
                       count - MAX_PAGE_ROWS);
    sc_escape_html(out, "</p></div></section>\n");
}

static void put_script(FILE *out, const ScReport *report)
{
    sc_html_put_data(out, report);
    sc_escape_html(out, "<script type=\"module\">");
    (void)fputs(sc_html_script, out);
    sc_escape_html(out, "</script>\n");
}

void sc_html_write(const ScReport *report, FILE *out)
{
    bool has_pages = report->run->pages->len > 0;
    bool gaps_come_first = report->verdict == SC_VERDICT_INCOMPLETE || !has_pages;
    put_head(out, report);
    put_verdict(out, report);
    if (gaps_come_first)
        put_omissions(out, report);
    if (has_pages) {
        sc_html_put_findings(out, report);
        sc_html_put_screenshots(out, report);
        if (!gaps_come_first)
            put_omissions(out, report);
        put_pages(out, report);
    }
    sc_escape_html(out, "</main>\n<footer>Written by sitecheck " SC_VERSION "</footer>\n");
    if (has_pages)
        put_script(out, report);
    sc_escape_html(out, "</body>\n</html>\n");
}
