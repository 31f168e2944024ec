/* The HTML report's data block: every page and finding, for js/data.js, which describes its shape.
 * Each text is written once and named by its index, which keeps the file small and a search quick. */
#include "report/html/parts.h"

#include "model/each.h"

typedef struct {
    FILE *out;
    const ScHtml *html;
    const ScReport *report;
    GPtrArray *texts;
    GHashTable *indexes; /* Text to its index plus one. */
} Data;

static unsigned index_of(const Data *data, const char *text)
{
    const char *key = text != NULL ? text : "";
    unsigned known = GPOINTER_TO_UINT(g_hash_table_lookup(data->indexes, key));
    if (known > 0)
        return known - 1;
    char *copy = g_strdup(key);
    g_ptr_array_add(data->texts, copy);
    g_hash_table_insert(data->indexes, copy, GUINT_TO_POINTER(data->texts->len));
    return data->texts->len - 1;
}

static void put_text(const Data *data, const char *text)
{
    sc_escape_html(data->out, ",%u", index_of(data, text));
}

static void put_comma(const Data *data, unsigned index)
{
    if (index > 0)
        sc_escape_html(data->out, ",\n");
}

static void put_page(const Data *data, const ScPage *page)
{
    g_autofree char *label = sc_html_page_label(page->url);
    g_autofree char *reference = sc_html_reference_link(data->html, page->url);
    sc_escape_html(data->out, "[%u", (unsigned)page->status);
    put_text(data, sc_html_page_link(data->html, page->url));
    put_text(data, reference);
    put_text(data, label);
    put_text(data, page->title);
    sc_escape_html(data->out, "]");
}

static void put_finding(const Data *data, const ScCause *cause, const ScFinding *finding)
{
    g_autofree char *note = sc_html_finding_note(data->report, cause, finding);
    g_autoptr(GArray) evidence = sc_html_evidence(data->report, finding);
    sc_escape_html(data->out, "[%u", sc_report_page(data->report, finding->page)->index);
    put_text(data, finding->subject);
    put_text(data, note);
    SC_EACH (const ScEvidence, item, evidence) {
        put_text(data, item->label);
        put_text(data, item->text);
    }
    sc_escape_html(data->out, "]");
}

static void put_cause(const Data *data, const ScCause *cause)
{
    sc_escape_html(data->out, "[[");
    for (guint i = 0; i < cause->findings->len; i++) {
        put_comma(data, i);
        put_finding(data, cause, cause->findings->pdata[i]);
    }
    sc_escape_html(data->out, "]");
    g_autofree char *subject = sc_html_subject(data->report, cause);
    g_autofree char *location = sc_wording_location(cause->located);
    const char *const texts[] = {sc_wording_cause(cause),
                                 subject,
                                 g_hash_table_lookup(data->html->anchors, cause),
                                 location,
                                 cause->first->rule,
                                 cause->title,
                                 cause->info->fix,
                                 cause->info->meaning};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        put_text(data, texts[i]);
    sc_escape_html(data->out, ",%u]", (unsigned)cause->info->one_cause);
}

static void put_root(const Data *data, const ScRoot *root)
{
    sc_escape_html(data->out, "[[");
    for (guint i = 0; i < root->causes->len; i++) {
        put_comma(data, i);
        put_cause(data, root->causes->pdata[i]);
    }
    sc_escape_html(data->out, "],%u", (unsigned)root->section);
    put_text(data, sc_severity_name(root->severity));
    put_text(data, sc_state_name(root->cause->first->state));
    sc_escape_html(data->out, "]");
}

void sc_html_put_data(const ScHtml *html)
{
    FILE *out = html->out;
    const ScReport *report = html->report;
    g_autoptr(GPtrArray) texts = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GHashTable) indexes = g_hash_table_new(g_str_hash, g_str_equal);
    const Data data = {out, html, report, texts, indexes};
    sc_escape_html(out, "<script id=\"data\" type=\"application/json\">{\"pages\":[");
    for (guint i = 0; i < report->run->pages->len; i++) {
        put_comma(&data, i);
        put_page(&data, report->pages[i].page);
    }
    sc_escape_html(out, "],\n\"roots\":[");
    for (guint i = 0; i < report->roots->len; i++) {
        put_comma(&data, i);
        put_root(&data, report->roots->pdata[i]);
    }
    sc_escape_html(out, "],\n\"texts\":[");
    for (guint i = 0; i < texts->len; i++) {
        put_comma(&data, i);
        g_autofree char *text = sc_html_without_servers(report->run, texts->pdata[i]);
        sc_escape_script_string(out, text);
    }
    sc_escape_html(out, "]}</script>\n");
}
