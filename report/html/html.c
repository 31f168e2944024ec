/* The HTML report: one file that works offline and without script. */
#include "report/formats.h"

#include "model/counts.h"
#include "model/each.h"
#include "model/text.h"
#include "model/url.h"
#include "report/html/parts.h"

#include <string.h>

#define SHA256_BYTES 32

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
    sc_escape_html(
        out,
        "<!doctype html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
        "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; img-src data:; "
        "style-src 'sha256-%s'; script-src 'sha256-%s'; base-uri 'none'; form-action 'none'\">\n"
        "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
        "<meta name=\"referrer\" content=\"no-referrer\">\n"
        "<meta name=\"description\" content=\"%s\">\n"
        "<title>%s: site check of %s</title>\n<link rel=\"icon\" href=\"data:,\">\n<style>",
        style_hash, script_hash, report->outcome, sc_wording_verdict(report->verdict),
        report->run->folder != NULL ? report->run->folder : report->run->start_url);
    (void)fputs(sc_html_style, out);
    sc_escape_html(out, "</style>\n</head>\n<body>\n");
}

static void put_site(FILE *out, const char *label, const char *url, const char *folder)
{
    if (sc_text_is_blank(url))
        return;
    sc_escape_html(out, "<dt>%s</dt><dd>%s", label, folder != NULL ? "The folder " : "");
    if (folder != NULL)
        sc_escape_html(out, "<code>%s</code>", folder);
    else
        sc_html_put_link(out, url, url);
    sc_escape_html(out, "</dd>");
}

static void put_device(FILE *out, const ScRun *run)
{
    if (sc_text_equal(run->device, "mobile"))
        sc_escape_html(out, "<dt>Device</dt><dd>Chromium as a phone, 390 pixels wide</dd>");
    else if (run->device != NULL)
        sc_escape_html(out, "<dt>Device</dt><dd>Chromium on a desktop, 1280%s pixels wide</dd>",
                       run->passes & SC_PASS_PHONE ? " and 390" : "");
}

static void put_facts(FILE *out, const ScRun *run)
{
    g_autofree char *time = sc_wording_start(run, "%F at %R UTC", "At an unknown time");
    g_autofree char *duration = sc_wording_duration(run->duration_ms);
    sc_escape_html(out, "<dl class=\"facts\">");
    sc_escape_html(out, "<dt>Run</dt><dd>%s: %u of %u page%s found, in %s</dd>", time, run->pages->len,
                   run->pages_found, sc_text_plural(run->pages_found), duration);
    put_device(out, run);
    if (run->passes != 0) {
        sc_escape_html(out, "<dt>Passes</dt><dd class=\"passes\">");
        for (unsigned i = 0; sc_pass_names[i] != NULL; i++) {
            if (run->passes & 1U << i)
                sc_escape_html(out, "<span>%s</span> ", sc_pass_names[i]);
        }
        sc_escape_html(out, "</dd>");
    }
    sc_escape_html(out, "<dt>Written by</dt><dd>sitecheck " SC_VERSION "</dd></dl>\n");
}

static void put_jump(FILE *out, const char *section, const char *label, const char *tone, unsigned count)
{
    if (count > 0)
        sc_escape_html(out, "<a class=\"%s\" href=\"#%s\">%s <b class=\"count\">%u</b></a>", tone, section,
                       label, count);
}

static void put_contents(FILE *out, const ScReport *report)
{
    sc_escape_html(out, "<nav class=\"contents\" aria-label=\"Sections\">");
    put_jump(out, "blocks", "What blocks", "error", report->sections[SC_SECTION_BLOCKS]->len);
    put_jump(out, "review", "To review", "warning", report->sections[SC_SECTION_REVIEW]->len);
    put_jump(out, "changes", "Changes", "info", report->run->changes->len);
    sc_escape_html(out, "<a href=\"#not-covered\">Not covered</a></nav>\n");
}

static void put_verdict(FILE *out, const ScReport *report)
{
    const ScRun *run = report->run;
    sc_escape_html(out,
                   "<section class=\"verdict %s\"><div><h1>%s</h1>\n<p class=\"outcome\">%s.</p></div>\n",
                   sc_verdict_name(report->verdict), sc_wording_verdict(report->verdict), report->outcome);
    sc_escape_html(out, "<dl class=\"facts\">");
    put_site(out, run->compare_url != NULL ? "Preview" : "Site", run->start_url, run->folder);
    if (run->compare_snapshot != NULL)
        sc_escape_html(out, "<dt>Production</dt><dd>The snapshot <code>%s</code></dd>",
                       run->compare_snapshot);
    else
        put_site(out, "Production", run->compare_url, run->compare_folder);
    sc_escape_html(out, "</dl></section>\n");
}

static void put_accepting(FILE *out, const ScReport *report)
{
    if (report->new_counts[SC_SEVERITY_ERROR] + report->new_counts[SC_SEVERITY_WARNING] == 0)
        return;
    if (report->lacks_json) {
        sc_escape_html(
            out, "<p class=\"card accepting\"><strong>Was a change intended?</strong> Accepting it takes the "
                 "JSON report, which this run did not write. Run again with <code>json</code> in "
                 "<code>--format</code>.</p>\n");
        return;
    }
    g_autofree char *command = sc_wording_accept_command(report->run, "site-check-report.json");
    sc_escape_html(out,
                   "<p class=\"card accepting\"><strong>Was a change intended?</strong> Run <code><span "
                   "id=\"accept-start\">%s</span> ID --reason '…'</code> with its id, and commit the file "
                   "that this writes. Later runs then pass over it on those pages. <span id=\"tick-hint\" "
                   "hidden>Tick “Accept” on each to get the whole command.</span></p>\n",
                   command);
}

static void put_rule_options(FILE *out, const ScReport *report)
{
    g_autoptr(GHashTable) rules = g_hash_table_new(g_str_hash, g_str_equal);
    SC_EACH (const ScFinding, finding, report->run->findings)
        g_hash_table_add(rules, (gpointer)finding->rule);
    g_autoptr(GList) sorted = g_list_sort(g_hash_table_get_keys(rules), (GCompareFunc)g_strcmp0);
    for (const GList *rule = sorted; rule != NULL; rule = rule->next)
        sc_escape_html(out, "<option value=\"%s\">%s</option>", (char *)rule->data, (char *)rule->data);
}

/* js/filters.js shows them and makes them work. */
static void put_filters(FILE *out, const ScReport *report)
{
    sc_escape_html(
        out,
        "<form id=\"filters\" role=\"search\" autocomplete=\"off\" hidden>\n"
        "<input id=\"search\" type=\"search\" aria-label=\"Search\" placeholder=\"Search\" "
        "aria-keyshortcuts=\"/\">\n"
        "<button id=\"unfold\" type=\"button\" aria-expanded=\"false\" "
        "aria-controls=\"narrow\">Filters</button>"
        "<div id=\"narrow\" hidden>\n"
        "<label>Severity<select id=\"severity\"><option value=\"\">All</option>"
        "<option value=\"error\">Errors</option><option value=\"warning\">Warnings</option>"
        "<option value=\"info\">Notes</option></select></label>\n"
        "<label>State<select id=\"state\"><option value=\"\">All</option>"
        "<option value=\"new\">New</option><option value=\"existing\">Existing</option>"
        "<option value=\"fixed\">Fixed</option><option value=\"ignored\">Ignored</option></select></label>\n"
        "<label>Rule<select id=\"rule\"><option value=\"\">All</option>");
    put_rule_options(out, report);
    sc_escape_html(out,
                   "</select></label>\n"
                   "<label>Path<input id=\"path\" type=\"search\" placeholder=\"/blog\"></label></div>\n"
                   "<input id=\"page\" type=\"hidden\">\n<p><samp id=\"matches\" role=\"status\"></samp> "
                   "<button id=\"clear\" type=\"button\" hidden>Clear filters</button></p>\n</form>\n");
}

static void put_body(ScHtml *html)
{
    const ScReport *report = html->report;
    bool gaps_come_first = report->verdict == SC_VERDICT_INCOMPLETE;
    sc_escape_html(html->out, "<div class=\"bar\">");
    put_contents(html->out, report);
    put_filters(html->out, report);
    sc_escape_html(html->out, "</div>\n");
    if (gaps_come_first)
        sc_html_put_not_covered(html);
    sc_html_put_section(html, SC_SECTION_BLOCKS);
    sc_html_put_section(html, SC_SECTION_REVIEW);
    put_accepting(html->out, report);
    sc_html_put_changes(html);
    if (!gaps_come_first)
        sc_html_put_not_covered(html);
    for (ScSection section = SC_SECTION_NOTES; section < SC_SECTION_COUNT; section++)
        sc_html_put_section(html, section);
    sc_html_put_pages(html);
    sc_html_put_presses(html);
    sc_html_put_journeys(html);
}

/* One cause may be new on some pages and existing on others. Its first entry gets the plain id. */
static GHashTable *name_anchors(const ScReport *report)
{
    GHashTable *anchors = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    g_autoptr(GHashTable) uses = sc_counts_new();
    SC_EACH_POINTER (const ScRoot, root, report->roots) {
        SC_EACH_POINTER (ScCause, cause, root->causes) {
            /* The id in a stored report may be anything, and it goes into a command. */
            const char *id = cause->first->id;
            id = id != NULL && *id != '\0' && id[strspn(id, "0123456789abcdef")] == '\0' ? id : "unknown";
            int use = sc_counts_add(uses, id, 1);
            g_hash_table_insert(anchors, cause, use == 1 ? g_strdup(id) : g_strdup_printf("%s-%d", id, use));
        }
    }
    return anchors;
}

static GHashTable *find_unpaired(const ScRun *reference)
{
    GHashTable *paths = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; reference != NULL && i < reference->pages->len; i++) {
        const ScPage *page = reference->pages->pdata[i];
        if (page->status == 404 || page->status == 410)
            g_hash_table_add(paths, (gpointer)sc_url_text_local(page->url));
    }
    return paths;
}

void sc_html_write(const ScReport *report, FILE *out)
{
    g_autoptr(GHashTable) anchors = name_anchors(report);
    g_autoptr(GHashTable) unpaired = find_unpaired(report->run->reference);
    ScHtml html = {out, report, anchors, unpaired, 0};
    bool has_pages = report->run->pages->len > 0;
    put_head(out, report);
    sc_escape_html(out, "<header class=\"top\"><b>sitecheck</b> %s</header>\n<main>\n",
                   report->run->gate ? "Release gate" : "Site check report");
    put_verdict(out, report);
    if (has_pages)
        put_body(&html);
    else
        sc_html_put_not_covered(&html);
    sc_escape_html(out, "</main>\n<footer>");
    if (report->states != NULL)
        sc_escape_html(out, "<p>%s</p>", report->states);
    put_facts(out, report->run);
    sc_escape_html(out, "</footer>\n");
    if (has_pages) {
        sc_html_put_data(&html);
        sc_escape_html(out, "<script type=\"module\">");
        (void)fputs(sc_html_script, out);
        sc_escape_html(out, "</script>\n");
    }
    sc_escape_html(out, "</body>\n</html>\n");
}
