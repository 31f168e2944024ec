#include "crawler/download_probe.h"

#include "model/record/record.h"
#include "model/text.h"

#define SNIFFED_BYTES 1024
#define DOCUMENT_START \
    "\\A\\W{0,3}?\\s*(<\\?xml[^>]*>\\s*|<!--[\\s\\S]*?-->\\s*)*<(!doctype\\s+html|html|head|body)[\\s>]"

/* Files that may hold HTML and are meant to be saved: documents, exports, templates. Any other dot is part of
 * a page's name, as in /docs/next.js or /people/jane.doe, and a folder's index is its page. */
#define SAVED_FILE \
    "(?<!/" \
    "index)\\.([sx]?html?|mht(ml)?|xls|doc|txt|xml|tm?pl|hbs|ejs|erb|njk|twig|liquid|j2|jinja2?|mustache)$"

static void on_fetched(ScResponse *answer, void *data)
{
    g_autoptr(ScResponse) response = answer;
    ScDownloadProbe *probe = data;
    ScFacts *facts = probe->facts;
    probe->fetch = NULL;
    sc_record_set(facts, cJSON_CreateFalse(), "load/namelessDownload");
    g_autofree char *start = g_utf8_make_valid(response->body->str, (gssize)response->body->len);
    if (response->status == 200 && sc_text_matches(start, DOCUMENT_START)) {
        sc_record_set(facts, cJSON_CreateFalse(), "load/isFile");
        sc_record_set_failure(facts, SC_FAILURE_OTHER,
                              sc_type_is_html(response->content_type)
                                  ? "it is HTML, but is sent as an attachment, so browsers download it"
                                  : "it is HTML, but is not sent as text/html, so browsers download it");
    }
    probe->on_judged(probe->data);
}

bool sc_download_probe_judge(ScDownloadProbe *probe, const ScSite *site, ScFacts *facts)
{
    if (!facts->nameless_download || facts->off_site || sc_text_matches(facts->final_url->path, SAVED_FILE))
        return true;
    if (probe->fetch == NULL) {
        probe->facts = facts;
        probe->fetch = sc_fetch_start(probe->fetcher, &(ScRequest){.url = facts->final_url,
                                                                   .site = site,
                                                                   .accept = SC_ACCEPT_DOCUMENT,
                                                                   .max_body_bytes = SNIFFED_BYTES,
                                                                   .no_redirects = true,
                                                                   .on_done = on_fetched,
                                                                   .data = probe});
    }
    return false;
}
