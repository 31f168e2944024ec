/* The HTML report's filters. js/filters.js shows them and makes them work. */
#include "report/html/parts.h"

#include "report/escape.h"

static void put_rule_options(FILE *out, const ScReport *report)
{
    g_autoptr(GHashTable) rules = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < report->groups->len; i++)
        g_hash_table_add(rules, (gpointer)((const ScGroup *)report->groups->pdata[i])->rule);
    g_autoptr(GList) sorted = g_list_sort(g_hash_table_get_keys(rules), (GCompareFunc)g_strcmp0);
    for (const GList *rule = sorted; rule != NULL; rule = rule->next)
        sc_escape_html(out, "<option value=\"%s\">%s</option>", (char *)rule->data, (char *)rule->data);
}

void sc_html_put_filters(const ScHtml *html)
{
    sc_escape_html(
        html->out,
        "<form id=\"filters\" role=\"search\" autocomplete=\"off\" hidden>\n"
        "<label class=\"wide\">Search<input id=\"search\" type=\"search\" "
        "placeholder=\"Message, URL, selector or id\" aria-keyshortcuts=\"/\"></label>\n"
        "<label>Severity<select id=\"severity\"><option value=\"\">All</option>"
        "<option value=\"error\">Errors</option><option value=\"warning\">Warnings</option>"
        "<option value=\"info\">Notes</option></select></label>\n"
        "<label>State<select id=\"state\"><option value=\"\">All</option>"
        "<option value=\"new\">New</option><option value=\"existing\">Existing</option>"
        "<option value=\"fixed\">Fixed</option><option value=\"ignored\">Ignored</option></select></label>\n"
        "<label>Rule<select id=\"rule\"><option value=\"\">All</option>");
    put_rule_options(html->out, html->report);
    sc_escape_html(html->out,
                   "</select></label>\n"
                   "<label>Path<input id=\"path\" type=\"search\" placeholder=\"/blog\"></label>\n"
                   "<input id=\"page\" type=\"hidden\">\n<p><samp id=\"matches\" role=\"status\"></samp> "
                   "<button id=\"clear\" type=\"button\" hidden>Clear filters</button></p>\n</form>\n");
}
