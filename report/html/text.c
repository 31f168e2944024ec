/* Text, links and evidence, as every part of the HTML report shows them. */
#include "report/html/parts.h"

#include "model/each.h"
#include "model/secrets/mask.h"
#include "model/text.h"
#include "model/url.h"

#include <string.h>

/* A clipped or masked URL would lead elsewhere. */
static bool can_be_linked(const char *url)
{
    return sc_is_web_url(url) && strlen(url) < SC_MAX_SHOWN_CHARS && !sc_text_is_masked(url);
}

void sc_html_put_link(FILE *out, const char *url, const char *label)
{
    if (can_be_linked(url))
        sc_escape_html(out, "<a href=\"%s\"><samp>%s</samp></a>", url, label);
    else
        sc_escape_html(out, "<samp>%s</samp>", label);
}

void sc_html_put_rest(FILE *out, unsigned count)
{
    sc_escape_html(out, "<p class=\"rest\">");
    if (count > 0)
        sc_escape_html(out, "And %u more: allow script, or see the JSON or Markdown report.", count);
    sc_escape_html(out, "</p>");
}

/* With the slash that follows it. */
static char *origin_of(const char *url)
{
    return g_strndup(url, (gsize)(sc_url_text_local(url) - url) + 1);
}

char *sc_html_without_servers(const ScRun *run, const char *text)
{
    const char *const servers[] = {run->folder != NULL ? run->start_url : NULL,
                                   run->compare_folder != NULL ? run->compare_url : NULL};
    char *result = g_strdup(text);
    for (size_t i = 0; i < G_N_ELEMENTS(servers) && result != NULL; i++) {
        if (!sc_is_web_url(servers[i]))
            continue;
        g_autofree char *origin = origin_of(servers[i]);
        g_autofree char *before = result;
        result = sc_text_replace(before, origin, "/");
    }
    return result;
}

char *sc_html_page_label(const char *url)
{
    return sc_url_decode(sc_url_text_local(url));
}

const char *sc_html_page_link(const ScHtml *html, const char *url)
{
    return html->report->run->folder == NULL && can_be_linked(url) ? url : NULL;
}

char *sc_html_reference_link(const ScHtml *html, const char *url)
{
    const ScRun *run = html->report->run;
    const char *path = sc_url_text_local(url);
    if (run->compare_folder != NULL || run->compare_snapshot != NULL || !sc_is_web_url(run->compare_url) ||
        *path != '/' || g_hash_table_contains(html->unpaired, path))
        return NULL;
    g_autofree char *link = g_strdup_printf(
        "%.*s%s", (int)(sc_url_text_local(run->compare_url) - run->compare_url), run->compare_url, path);
    return can_be_linked(link) ? g_steal_pointer(&link) : NULL;
}

void sc_html_put_where(const ScHtml *html, const char *url)
{
    g_autofree char *label = sc_html_page_label(url);
    g_autofree char *reference = sc_html_reference_link(html, url);
    sc_escape_html(html->out, "<div class=\"where\">");
    sc_html_put_link(html->out, sc_html_page_link(html, url), label);
    if (reference != NULL)
        sc_escape_html(html->out, "<a class=\"aside\" href=\"%s\">production</a>", reference);
    sc_escape_html(html->out, "</div>");
}

char *sc_html_finding_note(const ScReport *report, const ScCause *cause, const ScFinding *finding)
{
    g_autofree char *note =
        cause->subject == NULL && sc_wording_culprit(cause->info, finding) != NULL
            ? g_strdup_printf("%s: %s", finding->message, finding->subject)
            : g_strdup(!g_str_equal(sc_wording_cause(cause), finding->message) ? finding->message : "");
    return sc_html_without_servers(report->run, note);
}

char *sc_html_heading(const ScReport *report, const ScCause *cause)
{
    return sc_html_without_servers(report->run, sc_wording_cause(cause));
}

char *sc_html_subject(const ScReport *report, const ScCause *cause)
{
    g_autofree char *subject = sc_html_without_servers(report->run, sc_wording_cause_subject(cause));
    return sc_is_web_url(cause->subject) && subject != NULL ? sc_url_decode(subject)
                                                            : g_steal_pointer(&subject);
}

GArray *sc_html_evidence(const ScReport *report, const ScFinding *finding)
{
    GArray *list = sc_wording_evidence(report, finding, "\n");
    SC_EACH (ScEvidence, item, list) {
        g_autofree char *text = item->text;
        item->text = sc_html_without_servers(report->run, text);
    }
    return list;
}
