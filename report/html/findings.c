/* The HTML report's filters and its ranked list of causes. */
#include "report/html/parts.h"

#include "model/text.h"
#include "report/escape.h"
#include "report/wording.h"

/* What the markup holds of one group. */
#define MAX_CAUSES 50
#define MAX_FINDINGS 200

static const char *const severity_labels[] = {"Note", "Warning", "Error"};
static const char *const state_labels[] = {"New", "Existing", "Fixed", "Ignored"};

static void put_rule_options(FILE *out, const ScReport *report)
{
    g_autoptr(GHashTable) rules = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < report->groups->len; i++)
        g_hash_table_add(rules, (gpointer)((const ScGroup *)report->groups->pdata[i])->rule);
    g_autoptr(GList) sorted = g_list_sort(g_hash_table_get_keys(rules), (GCompareFunc)g_strcmp0);
    for (const GList *rule = sorted; rule != NULL; rule = rule->next)
        sc_escape_html(out, "<option value=\"%s\">%s</option>", (char *)rule->data, (char *)rule->data);
}

static void put_filters(FILE *out, const ScReport *report)
{
    sc_escape_html(out, "<form id=\"filters\" role=\"search\" autocomplete=\"off\" hidden>\n"
                        "<label class=\"wide\">Search<input id=\"search\" type=\"search\" "
                        "placeholder=\"Message, URL or selector\" aria-keyshortcuts=\"/\"></label>\n"
                        "<label>Severity<select id=\"severity\"><option value=\"\">All</option>");
    for (int severity = SC_SEVERITY_ERROR; severity >= SC_SEVERITY_INFO; severity--)
        sc_escape_html(out, "<option value=\"%s\">%ss</option>", sc_severity_name((ScSeverity)severity),
                       severity_labels[severity]);
    sc_escape_html(out,
                   "</select></label>\n<label>State<select id=\"state\"><option value=\"\">All</option>");
    for (ScState state = SC_STATE_NEW; state < SC_STATE_COUNT; state++)
        sc_escape_html(out, "<option value=\"%s\">%s (%u)</option>", sc_state_name(state),
                       state_labels[state], report->summary.by_state[state]);
    sc_escape_html(out, "</select></label>\n<label>Rule<select id=\"rule\"><option value=\"\">All</option>");
    put_rule_options(out, report);
    sc_escape_html(out, "</select></label>\n"
                        "<label>Path<input id=\"path\" type=\"search\" placeholder=\"/blog\"></label>\n"
                        "<p><span id=\"matches\" role=\"status\"></span> "
                        "<button id=\"clear\" type=\"button\" hidden>Clear filters</button></p>\n</form>\n");
}

static void put_reach(FILE *out, const GPtrArray *pages)
{
    sc_escape_html(out, "<span class=\"reach\">%u page%s</span>", pages->len, sc_text_plural(pages->len));
}

static void put_rest(FILE *out, unsigned count)
{
    if (count > 0)
        sc_escape_html(out,
                       "<p class=\"rest\">And %u more: allow script, or see the JSON or Markdown report.</p>",
                       count);
}

static void put_finding(FILE *out, const ScReport *report, const ScCause *cause, const ScFinding *finding)
{
    g_autofree char *label = sc_html_page_label(finding->page);
    g_autofree char *note = sc_html_finding_note(report, cause, finding);
    sc_escape_html(out, "<li>");
    sc_html_put_link(out, finding->page, label);
    if (*note != '\0')
        sc_escape_html(out, " <samp class=\"note\">%s</samp>", note);
    sc_html_put_evidence(out, report, finding);
    sc_escape_html(out, "</li>\n");
}

static void put_cause(FILE *out, const ScReport *report, const ScGroup *group, unsigned index)
{
    const ScCause *cause = group->causes->pdata[index];
    const char *subject = sc_wording_cause_subject(report, group, cause);
    sc_escape_html(out, "<details class=\"cause\"%s><summary><span><samp>%s</samp>",
                   index == 0 ? " open" : "", sc_wording_cause(report, group, cause));
    if (subject != NULL)
        sc_escape_html(out, " <code>%s</code>", subject);
    sc_escape_html(out, "</span>");
    put_reach(out, cause->pages);
    sc_escape_html(out, "</summary><ul>\n");
    unsigned shown = MIN(cause->findings->len, MAX_FINDINGS / MIN(group->causes->len, MAX_CAUSES));
    for (guint i = 0; i < shown; i++)
        put_finding(out, report, cause, cause->findings->pdata[i]);
    sc_escape_html(out, "</ul>");
    put_rest(out, cause->findings->len - shown);
    sc_escape_html(out, "</details>\n");
}

static void put_group_heading(FILE *out, const ScReport *report, const ScGroup *group)
{
    sc_escape_html(out, "<summary><span class=\"badge\">%s</span><h3>", severity_labels[group->severity]);
    sc_html_put_text(out, sc_report_rule_title(report, group->rule));
    sc_escape_html(out, "</h3>");
    if (group->state != SC_STATE_NEW)
        sc_escape_html(out, "<span class=\"state\">%s</span>", state_labels[group->state]);
    sc_escape_html(out, "<code class=\"rule\">%s</code>", group->rule);
    put_reach(out, group->pages);
    sc_escape_html(out, "</summary>\n");
}

static void put_advice(FILE *out, const ScRule *info)
{
    sc_escape_html(out, "<div class=\"advice\"><p>");
    sc_html_put_text(out, info->meaning);
    sc_escape_html(out, "</p><p><strong>How to fix:</strong> ");
    sc_html_put_text(out, info->fix);
    sc_escape_html(out, "</p></div>\n");
}

static void put_group(FILE *out, const ScReport *report, unsigned index)
{
    const ScGroup *group = report->groups->pdata[index];
    bool is_urgent =
        group->severity == SC_SEVERITY_ERROR || (index == 0 && group->severity == SC_SEVERITY_WARNING);
    sc_escape_html(out, "<details class=\"group\" data-severity=\"%s\" data-state=\"%s\" data-rule=\"%s\"%s>",
                   sc_severity_name(group->severity), sc_state_name(group->state), group->rule,
                   is_urgent && group->state == SC_STATE_NEW ? " open" : "");
    put_group_heading(out, report, group);
    const ScRule *info = report->find_rule(group->rule);
    if (info != NULL)
        put_advice(out, info);
    sc_escape_html(out, "<div class=\"causes\">\n");
    unsigned shown = MIN(group->causes->len, MAX_CAUSES);
    for (guint i = 0; i < shown; i++)
        put_cause(out, report, group, i);
    put_rest(out, group->causes->len - shown);
    sc_escape_html(out, "</div></details>\n");
}

void sc_html_put_findings(FILE *out, const ScReport *report)
{
    sc_escape_html(out, "<section id=\"findings\"><h2>Findings</h2>\n");
    if (report->groups->len == 0)
        sc_escape_html(out, "<p class=\"card\">Nothing was found on the pages that were checked.</p>\n");
    else
        put_filters(out, report);
    for (guint i = 0; i < report->groups->len; i++)
        put_group(out, report, i);
    sc_escape_html(out, "</section>\n");
}
