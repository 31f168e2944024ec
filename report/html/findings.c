/* The HTML report's sections of findings: in each its roots, their causes, and the pages of those. */
#include "report/html/parts.h"

#include "model/each.h"
#include "model/text.h"

#include <string.h>

/* What the markup holds of one section, besides the causes that have pictures. */
#define MAX_ROOTS 100
#define MAX_FOLLOWERS 20
#define MAX_FINDINGS 400

static const char *const severity_labels[] = {"Note", "Warning", "Error"};

static const struct {
    const char *id;
    const char *title;
    const char *lead;
} sections[SC_SECTION_COUNT] = {
    {"blocks", "What blocks", "Worst first. Fix each, or accept it."},
    {"review", "To review", "These do not fail the run. Some may be what the release is for."},
    {"notes", "Notes", "For information."},
    {"fixed", "Fixed", "Production or the baseline has these, and this run does not."},
    {"ignored", "Accepted or ignored", "Settled earlier, so they do not count."},
    {"existing", "Existing", "Production or the baseline has these too, so they do not count."},
};

static void put_steps(FILE *out, const ScTrail *steps)
{
    sc_escape_html(out, "<ol>");
    SC_EACH (const ScTrailStep, step, steps) {
        g_autofree char *sentence = sc_trail_sentence(step);
        sc_escape_html(out, "<li><samp>%s</samp></li>", sentence);
    }
    sc_escape_html(out, "</ol>");
}

static void put_evidence(FILE *out, const ScReport *report, const ScFinding *finding)
{
    g_autoptr(GArray) evidence = sc_html_evidence(report, finding);
    if (evidence->len == 0)
        return;
    sc_escape_html(out, "<dl>");
    SC_EACH (const ScEvidence, item, evidence) {
        sc_escape_html(out, "<dt>%s</dt><dd>", item->label);
        if (g_str_equal(item->label, SC_EVIDENCE_STEPS))
            put_steps(out, finding->variant.steps);
        else
            sc_escape_html(out, "<code>%s</code>", item->text);
        sc_escape_html(out, "</dd>");
    }
    sc_escape_html(out, "</dl>");
}

static void put_finding(const ScHtml *html, const ScCause *cause, const ScFinding *finding)
{
    g_autofree char *note = sc_html_finding_note(html->report, cause, finding);
    sc_escape_html(html->out, "<li>");
    sc_html_put_where(html, finding->page);
    if (*note != '\0')
        sc_escape_html(html->out, "<samp class=\"note\">%s</samp>", note);
    put_evidence(html->out, html->report, finding);
    sc_escape_html(html->out, "</li>\n");
}

/* The heading, and a line with the place in the source and the pages. */
static void put_summary(const ScHtml *html, const ScCause *cause)
{
    FILE *out = html->out;
    const ScRoot *root = cause->root;
    bool is_root = cause == root->cause;
    const GPtrArray *pages = is_root ? root->pages : cause->pages;
    g_autofree char *heading = sc_html_heading(html->report, cause);
    g_autofree char *subject = sc_html_subject(html->report, cause);
    g_autofree char *location = sc_wording_location(cause->located);
    g_autofree char *page = sc_html_page_label(pages->pdata[0]);
    sc_escape_html(out, "<summary><h%u><samp>%s</samp>", is_root ? 3U : 4U, heading);
    if (subject != NULL)
        sc_escape_html(out, " <code>%s</code>", subject);
    sc_escape_html(out, "</h%u><span class=\"gist\">", is_root ? 3U : 4U);
    if (is_root)
        sc_escape_html(out, "<span class=\"badge\">%s</span>", severity_labels[root->severity]);
    if (location != NULL)
        sc_escape_html(out, "<code class=\"location\">%s</code>", location);
    if (pages->len == 1)
        sc_escape_html(out, "<samp>%s</samp>", page);
    else
        sc_escape_html(out, "<samp>%u pages</samp>", pages->len);
    if (is_root && root->causes->len > 1)
        sc_escape_html(out, "<span><b>+ %u related:</b> <samp>%s</samp></span>", root->causes->len - 1,
                       ((const ScCause *)root->causes->pdata[1])->title);
    sc_escape_html(out, "</span></summary>\n");
}

static void put_cause(ScHtml *html, const ScCause *cause, unsigned max_findings)
{
    FILE *out = html->out;
    const char *anchor = g_hash_table_lookup(html->anchors, cause);
    g_autofree char *id = g_strndup(anchor, strcspn(anchor, "-"));
    sc_escape_html(out, "<div class=\"cause\" data-rule=\"%s\"><ul class=\"places\">\n", cause->first->rule);
    unsigned shown = MIN(cause->findings->len, max_findings);
    for (guint i = 0; i < shown; i++)
        put_finding(html, cause, cause->findings->pdata[i]);
    sc_escape_html(out, "</ul>");
    sc_html_put_rest(out, cause->findings->len - shown);
    sc_html_put_pictures(html, cause);
    /* Some quote a template's tags, so they are marked as quotations. */
    if (cause->info->id != NULL)
        sc_escape_html(out,
                       "<p class=\"advice\"><strong>How to fix:</strong> <samp>%s</samp> <samp "
                       "class=\"note\">%s</samp></p>",
                       cause->info->fix, cause->info->meaning);
    sc_escape_html(
        out,
        "<p class=\"names\"><code class=\"rule\">%s</code><a class=\"id\" href=\"#%s\">%s</a></p></div>\n",
        cause->first->rule, anchor, id);
}

static void put_followers(ScHtml *html, const ScRoot *root)
{
    unsigned left_out = 0;
    sc_escape_html(html->out,
                   "<div class=\"followers\"><p class=\"note\">The same fault also shows as:</p><div>");
    for (guint i = 1; i < root->causes->len; i++) {
        const ScCause *cause = root->causes->pdata[i];
        if (i > MAX_FOLLOWERS && !sc_html_has_pictures(html->report, cause)) {
            left_out++;
            continue;
        }
        sc_escape_html(html->out, "<details id=\"%s\">",
                       (const char *)g_hash_table_lookup(html->anchors, cause));
        put_summary(html, cause);
        put_cause(html, cause, MAX_FINDINGS / MAX_ROOTS);
        sc_escape_html(html->out, "</details>\n");
    }
    sc_escape_html(html->out, "</div>");
    sc_html_put_rest(html->out, left_out);
    sc_escape_html(html->out, "</div>");
}

static void put_root(ScHtml *html, const ScRoot *root, unsigned max_findings)
{
    const ScReport *report = html->report;
    const ScFinding *first = root->cause->first;
    bool is_alone = root->section <= SC_SECTION_REVIEW &&
                    report->sections[SC_SECTION_BLOCKS]->len + report->sections[SC_SECTION_REVIEW]->len == 1;
    sc_escape_html(html->out, "<details class=\"root\" id=\"%s\" data-severity=\"%s\" data-state=\"%s\"%s>",
                   (const char *)g_hash_table_lookup(html->anchors, root->cause),
                   sc_severity_name(root->severity), sc_state_name(first->state), is_alone ? " open" : "");
    put_summary(html, root->cause);
    put_cause(html, root->cause, max_findings);
    if (root->causes->len > 1)
        put_followers(html, root);
    sc_escape_html(html->out, "</details>\n");
}

static bool has_pictures(const ScReport *report, const ScRoot *root)
{
    SC_EACH_POINTER (const ScCause, cause, root->causes) {
        if (sc_html_has_pictures(report, cause))
            return true;
    }
    return false;
}

void sc_html_put_section(ScHtml *html, ScSection section)
{
    const GPtrArray *roots = html->report->sections[section];
    unsigned count = roots->len;
    if (count == 0)
        return;
    sc_escape_html(html->out,
                   "<section class=\"findings\" id=\"%s\" data-section=\"%u\"><h2>%s <span "
                   "class=\"count\">%u</span></h2>\n"
                   "<p class=\"lead\">%s</p>\n<div class=\"roots\">",
                   sections[section].id, (unsigned)section, sections[section].title, count,
                   sections[section].lead);
    unsigned left_out = 0;
    for (guint i = 0; i < count; i++) {
        if (i < MAX_ROOTS || has_pictures(html->report, roots->pdata[i]))
            put_root(html, roots->pdata[i], MAX_FINDINGS / MIN(count, MAX_ROOTS));
        else
            left_out++;
    }
    sc_escape_html(html->out, "</div>");
    sc_html_put_rest(html->out, left_out);
    sc_escape_html(html->out, "</section>\n");
}
