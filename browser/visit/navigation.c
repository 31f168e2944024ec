#include "browser/visit/navigation.h"

#include "browser/visit/response.h"
#include "model/identity.h"
#include "model/json.h"
#include "model/known.h"
#include "model/record/record.h"
#include "model/text.h"

/* A navigation that a script asked for may never start, such as one to mailto:. */
#define ANNOUNCEMENT_GRACE_MS 1000
#define MAX_HOPS 40

typedef struct {
    char *request_id;
    ScUrl *url;
    cJSON *hops;     /* The HTTP redirects that led here. */
    cJSON *response; /* With its status and headers. */
    int status;
    bool is_file;
    gint64 bytes;
} Document;

struct ScNavigation {
    char *frame;
    cJSON *hops;       /* As in the record, up to `current`. */
    Document *current; /* Before the first commit, it holds only the URL. */
    Document *pending;
    unsigned documents;
    gint64 announced_until_ms;
    ScFailure failure;
    char *reason;
    bool dom_ready;
    bool address_fixed;
};

static Document *document_new(const char *request_id, const ScUrl *url)
{
    Document document = {
        .request_id = g_strdup(request_id), .url = sc_url_copy(url), .hops = cJSON_CreateArray()};
    return g_memdup2(&document, sizeof document);
}

static void document_free(Document *document)
{
    g_free(document->request_id);
    sc_url_free(document->url);
    cJSON_Delete(document->hops);
    cJSON_Delete(document->response);
    g_free(document);
}

ScNavigation *sc_navigation_new(const char *frame, const ScUrl *url)
{
    ScNavigation navigation = {
        .frame = g_strdup(frame), .hops = cJSON_CreateArray(), .current = document_new(NULL, url)};
    return g_memdup2(&navigation, sizeof navigation);
}

void sc_navigation_free(ScNavigation *navigation)
{
    g_clear_pointer(&navigation->pending, document_free);
    document_free(navigation->current);
    cJSON_Delete(navigation->hops);
    g_free(navigation->frame);
    g_free(navigation->reason);
    g_free(navigation);
}

static void add_hop(cJSON *hops, const ScUrl *from, int status)
{
    g_autofree char *href = sc_url_page_href(from);
    if (cJSON_GetArraySize(hops) < MAX_HOPS)
        cJSON_AddItemToArray(hops, sc_fields_to_json(sc_hop_fields, &(ScHop){href, status}));
}

static void note_script_hop(ScNavigation *navigation, const char *target)
{
    const Document *current = navigation->current;
    g_autofree char *from = sc_url_key(current->url, false);
    g_autofree char *to = sc_url_text_key(target, false);
    if (!g_str_equal(from, to))
        add_hop(navigation->hops, current->url, current->status);
}

static void adopt_pending(ScNavigation *navigation)
{
    Document *next = g_steal_pointer(&navigation->pending);
    if (navigation->documents++ > 0)
        note_script_hop(navigation, next->hops->child != NULL ? sc_json_string(next->hops->child, "url")
                                                              : next->url->href);
    while (next->hops->child != NULL)
        cJSON_AddItemToArray(navigation->hops, cJSON_DetachItemFromArray(next->hops, 0));
    document_free(navigation->current);
    navigation->current = next;
    navigation->failure = SC_FAILURE_NONE;
    g_clear_pointer(&navigation->reason, g_free);
    navigation->dom_ready = navigation->address_fixed = false;
}

static ScNavigationChange fail(ScNavigation *navigation, ScFailure failure, const char *reason)
{
    navigation->failure = failure;
    g_free(navigation->reason);
    navigation->reason = g_strdup(reason);
    return SC_NAVIGATION_ENDED;
}

static bool is_request_of(const Document *document, const cJSON *params)
{
    return document != NULL && document->request_id != NULL &&
           sc_text_equal(document->request_id, sc_json_string(params, "requestId"));
}

static bool is_in_main_frame(const ScNavigation *navigation, const cJSON *params)
{
    return sc_text_equal(sc_json_string(params, "frameId"), navigation->frame);
}

static ScNavigationChange on_request(ScNavigation *navigation, const cJSON *params)
{
    if (!is_in_main_frame(navigation, params) || !sc_text_equal(sc_json_string(params, "type"), "Document"))
        return SC_NAVIGATION_OTHER;
    const cJSON *request = sc_json_get(params, "request");
    g_autofree char *href =
        g_strconcat(sc_json_string(request, "url"), sc_json_string(request, "urlFragment"), NULL);
    g_autoptr(ScUrl) url = sc_url_parse(href);
    Document *pending = navigation->pending;
    navigation->announced_until_ms = 0;
    if (is_request_of(pending, params)) {
        pending->status = sc_json_int(sc_json_get(params, "redirectResponse"), "status");
        if (url == NULL)
            return SC_NAVIGATION_PROGRESS;
        add_hop(pending->hops, pending->url, pending->status);
        sc_url_free(pending->url);
        pending->url = g_steal_pointer(&url);
        pending->status = 0;
    } else if (url != NULL) {
        g_clear_pointer(&navigation->pending, document_free);
        navigation->pending = document_new(sc_json_string(params, "requestId"), url);
    }
    return SC_NAVIGATION_PROGRESS;
}

static void keep_response(Document *document, const cJSON *response, int status)
{
    cJSON_Delete(document->response);
    document->response = cJSON_Duplicate(response, true);
    document->status = status;
}

static ScNavigationChange on_response(ScNavigation *navigation, const cJSON *params)
{
    const cJSON *response = sc_json_get(params, "response");
    Document *pending = navigation->pending;
    keep_response(pending, response, sc_json_int(response, "status"));
    pending->is_file = !sc_type_is_html(sc_json_string(response, "mimeType"));
    /* A page that starts a download stays, so only the first answer is judged here. */
    if (navigation->documents > 0 || !pending->is_file)
        return SC_NAVIGATION_PROGRESS;
    adopt_pending(navigation);
    return SC_NAVIGATION_ENDED;
}

/* Full Chromium shows its own page for an error without a body, and the status comes only here. */
static ScNavigationChange on_raw_response(ScNavigation *navigation, const cJSON *params)
{
    int status = sc_json_int(params, "statusCode");
    if (status >= 400 && navigation->pending->response == NULL)
        keep_response(navigation->pending, params, status);
    return SC_NAVIGATION_PROGRESS;
}

static bool is_nothing_to_show(const Document *document)
{
    const char *disposition = sc_response_header(document->response, "Content-Disposition");
    return document->status == 204 || document->status == 205 ||
           (disposition != NULL && !sc_text_matches(disposition, "^\\s*inline"));
}

static ScNavigationChange on_failure(ScNavigation *navigation, const cJSON *params)
{
    const char *error = sc_json_string(params, "errorText");
    g_autofree char *reason = sc_net_error_reason(error);
    bool aborted = sc_text_equal(error, "net::ERR_ABORTED");
    if (!is_request_of(navigation->pending, params))
        return aborted ? SC_NAVIGATION_PROGRESS : fail(navigation, sc_net_error_failure(error), reason);
    if (aborted && navigation->documents > 0) {
        g_clear_pointer(&navigation->pending, document_free);
        return SC_NAVIGATION_PROGRESS;
    }
    adopt_pending(navigation);
    Document *current = navigation->current;
    current->is_file |= aborted && is_nothing_to_show(current);
    if (current->status >= 400 || current->is_file)
        return SC_NAVIGATION_ENDED;
    /* This comes before the news of the crash, when the renderer dies between the answer and the commit. */
    return aborted ? fail(navigation, SC_FAILURE_CRASHED, "the tab crashed")
                   : fail(navigation, sc_net_error_failure(error), reason);
}

static ScNavigationChange on_commit(ScNavigation *navigation, const cJSON *frame)
{
    if (!sc_text_equal(sc_json_string(frame, "id"), navigation->frame))
        return SC_NAVIGATION_PROGRESS;
    const Document *pending = navigation->pending;
    if (pending == NULL || !sc_text_equal(pending->request_id, sc_json_string(frame, "loaderId")))
        return pending == NULL && navigation->documents > 0
                   ? fail(navigation, SC_FAILURE_OTHER,
                          "a script left the page for an address that is not http(s)")
                   : SC_NAVIGATION_PROGRESS;
    adopt_pending(navigation);
    if (navigation->documents > SC_MAX_DOCUMENTS)
        return fail(navigation, SC_FAILURE_REDIRECT_LOOP, "it keeps reloading or redirecting");
    return navigation->current->is_file ? SC_NAVIGATION_ENDED : SC_NAVIGATION_DOCUMENT;
}

static ScNavigationChange on_address_changed(ScNavigation *navigation, const cJSON *params)
{
    g_autoptr(ScUrl) url = sc_url_parse(sc_json_string(params, "url"));
    navigation->announced_until_ms = 0;
    if (url != NULL && navigation->documents > 0 && !navigation->address_fixed) {
        note_script_hop(navigation, url->href);
        sc_url_free(navigation->current->url);
        navigation->current->url = g_steal_pointer(&url);
    }
    return SC_NAVIGATION_PROGRESS;
}

static ScNavigationChange on_page_event(ScNavigation *navigation, const char *name, const cJSON *params,
                                        gint64 now_ms)
{
    bool is_ours = is_in_main_frame(navigation, params);
    if (g_str_equal(name, "frameNavigated"))
        return on_commit(navigation, sc_json_get(params, "frame"));
    if (is_ours && g_str_equal(name, "navigatedWithinDocument"))
        return on_address_changed(navigation, params);
    if (is_ours && g_str_equal(name, "frameRequestedNavigation") &&
        sc_text_equal(sc_json_string(params, "disposition"), "currentTab"))
        navigation->announced_until_ms = now_ms + ANNOUNCEMENT_GRACE_MS;
    /* window.stop(), or a navigation that came to nothing, ends parsing without DOMContentLoaded. */
    bool is_ready =
        g_str_equal(name, "domContentEventFired") || (is_ours && g_str_equal(name, "frameStoppedLoading"));
    if (!is_ready || navigation->documents == 0 || navigation->dom_ready)
        return SC_NAVIGATION_OTHER;
    navigation->dom_ready = true;
    return SC_NAVIGATION_DOM_READY;
}

ScNavigationChange sc_navigation_event(ScNavigation *navigation, const char *method, const cJSON *params,
                                       gint64 now_ms)
{
    if (g_str_has_prefix(method, "Page."))
        return on_page_event(navigation, method + sizeof "Page", params, now_ms);
    if (g_str_equal(method, "Network.requestWillBeSent"))
        return on_request(navigation, params);
    bool is_pending = is_request_of(navigation->pending, params);
    if (!is_pending && !is_request_of(navigation->current, params))
        return SC_NAVIGATION_OTHER;
    if (g_str_equal(method, "Network.dataReceived"))
        (is_pending ? navigation->pending : navigation->current)->bytes += sc_json_int(params, "dataLength");
    if (g_str_equal(method, "Network.loadingFailed"))
        return on_failure(navigation, params);
    if (is_pending && g_str_equal(method, "Network.responseReceived"))
        return on_response(navigation, params);
    if (is_pending && g_str_equal(method, "Network.responseReceivedExtraInfo"))
        return on_raw_response(navigation, params);
    return SC_NAVIGATION_PROGRESS;
}

bool sc_navigation_is_leaving(const ScNavigation *navigation, gint64 now_ms)
{
    return navigation->pending != NULL || now_ms < navigation->announced_until_ms;
}

void sc_navigation_fix_address(ScNavigation *navigation)
{
    navigation->address_fixed = true;
}

void sc_navigation_forget_way(ScNavigation *navigation)
{
    navigation->documents = MIN(navigation->documents, 1);
    g_clear_pointer(&navigation->hops->child, cJSON_Delete);
}

const ScUrl *sc_navigation_url(const ScNavigation *navigation)
{
    return navigation->current->url;
}

int sc_navigation_status(const ScNavigation *navigation)
{
    return navigation->current->status;
}

bool sc_navigation_forbids_scripts(const ScNavigation *navigation)
{
    const char *policy = sc_response_header(navigation->current->response, "Content-Security-Policy");
    return sc_text_matches(policy, "(^|[;\\n])\\s*sandbox(?![^;\\n]*allow-scripts)");
}

bool sc_navigation_asks_refresh(const ScNavigation *navigation)
{
    return sc_text_matches(sc_response_header(navigation->current->response, "Refresh"), "^[0-5]\\s*[;,]");
}

static bool is_nameless_download(const Document *document)
{
    const char *type = sc_json_string(document->response, "mimeType");
    return document->is_file && document->status == 200 &&
           (sc_type_is_html(type) ||
            sc_text_matches(sc_response_header(document->response, "Content-Type"), "octet-stream")) &&
           !sc_text_matches(sc_response_header(document->response, "Content-Disposition"),
                            "attachment.*filename");
}

/* Chromium puts a repeated header on several lines, but keeps apart names that differ in letter case. */
static char *whole_header(const Document *document, const char *name)
{
    GString *lines = g_string_new(NULL);
    const cJSON *headers = sc_json_get(document->response, "headers");
    for (const cJSON *header = headers != NULL ? headers->child : NULL; header != NULL;
         header = header->next) {
        if (cJSON_IsString(header) && header->string != NULL && g_ascii_strcasecmp(header->string, name) == 0)
            g_string_append_printf(lines, "%s%s", lines->len > 0 ? "\n" : "", header->valuestring);
    }
    return g_string_free(lines, lines->len == 0);
}

static void add_canonicals(const Document *document, ScFacts *facts)
{
    g_autofree char *links = whole_header(document, "Link");
    g_auto(GStrv) targets = sc_link_header_canonicals(links);
    for (char **target = targets; *target != NULL; target++) {
        g_autoptr(ScUrl) url = sc_url_resolve(document->url, *target);
        cJSON *canonical = cJSON_CreateObject();
        sc_json_add_string(canonical, "text", url != NULL ? url->href : *target);
        sc_record_append(facts, canonical, "header_canonicals");
    }
}

static cJSON *describe(const Document *document)
{
    const cJSON *response = document->response;
    g_autofree char *href = sc_url_page_href(document->url);
    g_autofree char *robots = whole_header(document, "X-Robots-Tag");
    cJSON *load = cJSON_CreateObject();
    sc_json_add_string(load, "finalUrl", href);
    sc_json_add_string(load, "robots", robots);
    sc_json_add_string(load, "retryAfter", sc_response_header(response, "Retry-After"));
    cJSON_AddNumberToObject(load, "status", document->status);
    cJSON_AddNumberToObject(load, "bytes", (double)document->bytes);
    cJSON_AddBoolToObject(load, "isFile", document->is_file);
    cJSON_AddBoolToObject(load, "namelessDownload", is_nameless_download(document));
    cJSON_AddBoolToObject(load, "asksBasicAuth", sc_response_header(response, "WWW-Authenticate") != NULL);
    cJSON_AddBoolToObject(load, "onNetlify",
                          sc_response_header(response, "x-nf-request-id") != NULL ||
                              sc_text_equal(sc_response_header(response, "Server"), "Netlify"));
    cJSON_AddBoolToObject(load, "challenged",
                          sc_response_header(response, "cf-mitigated") != NULL ||
                              sc_response_header(response, "x-vercel-mitigated") != NULL);
    cJSON *headers = cJSON_AddObjectToObject(load, "securityHeaders");
    for (const char *const *name = sc_security_headers; *name != NULL; name++)
        cJSON_AddBoolToObject(headers, *name, sc_response_header(response, *name) != NULL);
    return load;
}

void sc_navigation_record(const ScNavigation *navigation, ScFacts *facts)
{
    /* If time ran out on the way to another document, that one is where the page led. */
    const Document *last = navigation->pending != NULL ? navigation->pending : navigation->current;
    sc_record_set(facts, describe(last), "load");
    sc_record_set_failure(facts, navigation->failure, navigation->reason);
    sc_record_set(facts, cJSON_Duplicate(navigation->hops, true), "load/redirects");
    sc_record_set(facts, cJSON_Duplicate(last->hops, true), "load/redirects");
    add_canonicals(last, facts);
}
