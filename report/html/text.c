/* Text, links and evidence, as every part of the HTML report shows them. */
#include "report/html/parts.h"

#include "model/url.h"
#include "report/escape.h"
#include "report/wording.h"

#include <string.h>

void sc_html_put_text(FILE *out, const char *text)
{
    if (text != NULL && (strstr(text, "{%") != NULL || strstr(text, "[object Object]") != NULL))
        sc_escape_html(out, "<samp>%s</samp>", text);
    else
        sc_escape_html(out, "%s", text);
}

void sc_html_put_link(FILE *out, const char *url, const char *label)
{
    /* A clipped URL would lead elsewhere. */
    if (sc_is_web_url(url) && strlen(url) < SC_MAX_SHOWN_CHARS)
        sc_escape_html(out, "<a href=\"%s\"><samp>%s</samp></a>", url, label);
    else
        sc_escape_html(out, "<samp>%s</samp>", label);
}

char *sc_html_page_label(const char *url)
{
    return sc_url_decode(sc_url_text_local(url));
}

char *sc_html_finding_note(const ScReport *report, const ScCause *cause, const ScFinding *finding)
{
    if (cause->subject == NULL && sc_wording_culprit(report, finding) != NULL)
        return g_strdup_printf("%s: %s", finding->message, finding->subject);
    return g_strdup(cause->message == NULL ? finding->message : "");
}

void sc_html_put_evidence(FILE *out, const ScReport *report, const ScFinding *finding)
{
    g_autoptr(GArray) evidence = sc_wording_evidence(report, finding);
    if (evidence->len == 0)
        return;
    sc_escape_html(out, "<dl>");
    for (guint i = 0; i < evidence->len; i++) {
        const ScEvidence *item = &g_array_index(evidence, ScEvidence, i);
        sc_escape_html(out, "<dt>%s</dt><dd><code>%s</code></dd>", item->label, item->text);
    }
    sc_escape_html(out, "</dl>");
}
