#include "browser/traffic/tab_traffic.h"

#include "browser/visit/response.h"
#include "cdp/message.h"
#include "model/json.h"
#include "model/known.h"
#include "model/snapshot/entry.h"
#include "model/text.h"

#include <string.h>

#define LINK_FRAGMENT "#sitecheck-link="

static void move_to(ScTabTraffic *tab, const char *href)
{
    sc_url_free((ScUrl *)tab->situation.page);
    tab->situation.page = sc_url_parse(href);
}

void sc_tab_traffic_clear(ScTabTraffic *tab)
{
    cJSON_Delete(tab->sockets);
    move_to(tab, NULL);
    g_clear_pointer(&tab->held, g_ptr_array_unref);
    g_clear_pointer(&tab->own_frames, g_hash_table_unref);
    g_clear_pointer(&tab->inputs, g_hash_table_unref);
    *tab = (ScTabTraffic){0};
}

void sc_tab_traffic_begin(ScTabTraffic *tab, ScTraffic *run, ScSituation situation)
{
    sc_tab_traffic_clear(tab);
    situation.page = sc_url_copy(situation.page);
    *tab = (ScTabTraffic){.run = run, .situation = situation, .held = g_ptr_array_new()};
}

/* The browser tells of a document's request before the document can make any. */
void sc_tab_traffic_event(ScTabTraffic *tab, const char *frame, const char *method, const cJSON *params)
{
    if (!sc_moment_is_users(tab->situation.moment) ||
        !sc_text_equal(sc_json_string(params, "frameId"), frame))
        return;
    if (g_str_equal(method, "Network.requestWillBeSent") &&
        sc_text_equal(sc_json_string(params, "type"), "Document"))
        move_to(tab, sc_json_string(sc_json_get(params, "request"), "url"));
    else if (g_str_equal(method, "Page.navigatedWithinDocument"))
        move_to(tab, sc_json_string(params, "url"));
}

void sc_tab_traffic_adopt_frame(ScTabTraffic *tab, const char *frame)
{
    if (tab->own_frames == NULL)
        tab->own_frames = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_hash_table_add(tab->own_frames, g_strdup(frame));
}

bool sc_tab_traffic_keeps_frame(const ScTabTraffic *tab, const cJSON *paused)
{
    const char *frame = sc_json_string(paused, "frameId");
    return tab->situation.moment == SC_MOMENT_PRESSING && tab->own_frames != NULL && frame != NULL &&
           g_hash_table_contains(tab->own_frames, frame);
}

/* The request of an event, with what it owns. */
typedef struct {
    ScOutgoing request;
    ScUrl *url; /* NULL if it is no http(s) address. */
    char *body;
} Paused;

static void paused_clear(Paused *paused)
{
    sc_url_free(paused->url);
    g_free(paused->body);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Paused, paused_clear)

/* NULL unless it is whole, and text. A file or a stream is not shown to us. */
static char *body_of(const cJSON *request)
{
    g_autoptr(GString) body = g_string_new(NULL);
    SC_JSON_EACH (entry, sc_json_get(request, "postDataEntries")) {
        if (sc_json_string(entry, "bytes") == NULL)
            return NULL;
        gsize length = 0;
        g_autofree guchar *bytes = g_base64_decode(sc_json_string(entry, "bytes"), &length);
        g_string_append_len(body, (const char *)bytes, (gssize)length);
    }
    return body->len > 0 ? g_utf8_make_valid(body->str, (gssize)body->len) : NULL;
}

static ScPrefetch prefetch_of(const cJSON *request)
{
    if (sc_text_matches(sc_response_header(request, "Sec-Purpose"), "prefetch"))
        return SC_PREFETCH_BY_BROWSER;
    return sc_request_is_prefetch(request) ? SC_PREFETCH_BY_ROUTER : SC_PREFETCH_NONE;
}

/* What inject/hook/links.js says of the link that has this address, or NULL. */
static cJSON *link_of(const cJSON *request)
{
    const char *fragment = sc_json_string(request, "urlFragment");
    if (fragment == NULL || !g_str_has_prefix(fragment, LINK_FRAGMENT))
        return NULL;
    g_autofree char *json = sc_url_decode(fragment + strlen(LINK_FRAGMENT));
    return cJSON_Parse(json);
}

/* Only a navigation has this header, also when a service worker passes it on. */
static bool is_relayed_navigation(const cJSON *event)
{
    const cJSON *request = sc_json_get(event, "request");
    return !sc_text_equal(sc_json_string(event, "resourceType"), "Document") &&
           prefetch_of(request) == SC_PREFETCH_NONE &&
           sc_response_header(request, "Upgrade-Insecure-Requests") != NULL;
}

static ScRequestKind kind_of(const cJSON *event, bool is_page)
{
    static const struct {
        const char *type;
        ScRequestKind kind;
    } kinds[] = {{"Script", SC_REQUEST_CODE},
                 {"Stylesheet", SC_REQUEST_CODE},
                 {"Image", SC_REQUEST_FILE},
                 {"Font", SC_REQUEST_FILE},
                 {"Media", SC_REQUEST_FILE},
                 {"Ping", SC_REQUEST_BEACON},
                 {"CSPViolationReport", SC_REQUEST_BEACON}};
    const char *type = sc_json_string(event, cJSON_HasObjectItem(event, "type") ? "type" : "resourceType");
    if (sc_text_equal(type, "Document") || is_relayed_navigation(event))
        return is_page && !is_relayed_navigation(event) ? SC_REQUEST_PAGE : SC_REQUEST_FRAME;
    for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++) {
        if (sc_text_equal(type, kinds[i].type))
            return kinds[i].kind;
    }
    return SC_REQUEST_DATA;
}

static Paused read_event(const cJSON *event, bool is_page)
{
    const cJSON *request = sc_json_get(event, "request");
    const char *method = sc_json_string(request, "method");
    const char *override = sc_response_header(request, "X-HTTP-Method-Override");
    Paused paused = {.url = sc_url_parse(sc_json_string(request, "url")), .body = body_of(request)};
    paused.request = (ScOutgoing){
        .method = method != NULL ? method : "",
        .url = paused.url,
        .kind = kind_of(event, is_page),
        .prefetch = prefetch_of(request),
        .body = paused.body,
        .method_override = override != NULL ? override : sc_response_header(request, "X-HTTP-Method"),
        .is_redirected = sc_json_get(event, "redirectedRequestId") != NULL};
    return paused;
}

bool sc_paused_is_response(const cJSON *paused)
{
    return sc_json_get(paused, "responseStatusCode") != NULL ||
           sc_json_get(paused, "responseErrorReason") != NULL;
}

/* A header may name a file of speculation rules. See inject/hook/limits.js for why they are stopped. */
static bool may_be_speculation_rules(const cJSON *event)
{
    return sc_text_equal(sc_json_string(event, "resourceType"), "Other");
}

static bool is_speculation_rules(const cJSON *event)
{
    SC_JSON_EACH (header, sc_json_get(event, "responseHeaders")) {
        if (may_be_speculation_rules(event) &&
            sc_text_matches(sc_json_string(header, "value"), "^application/speculationrules"))
            return true;
    }
    return false;
}

ScCall sc_paused_continue(const cJSON *paused)
{
    cJSON *params = cJSON_CreateObject();
    sc_json_add_string(params, "requestId", sc_json_string(paused, "requestId"));
    if (is_speculation_rules(paused)) {
        cJSON_AddStringToObject(params, "errorReason", "Aborted");
        return (ScCall){.method = "Fetch.failRequest", .params = params};
    }
    return (ScCall){.method = "Fetch.continueRequest", .params = params};
}

static void answer_no_content(ScCall *answer, const cJSON *event)
{
    const char *origin = sc_response_header(sc_json_get(event, "request"), "Origin");
    cJSON *headers = cJSON_Parse("[{\"name\":\"Access-Control-Allow-Credentials\",\"value\":\"true\"},"
                                 "{\"name\":\"Cache-Control\",\"value\":\"no-store\"}]");
    cJSON_AddItemToArray(headers,
                         sc_params("name", cJSON_CreateString("Access-Control-Allow-Origin"), "value",
                                   cJSON_CreateString(origin != NULL ? origin : "*"), NULL));
    answer->method = "Fetch.fulfillRequest";
    cJSON_AddNumberToObject(answer->params, "responseCode", 204);
    cJSON_AddStringToObject(answer->params, "body", "");
    cJSON_AddItemToObject(answer->params, "responseHeaders", headers);
}

static void answer_unserved(ScCall *answer)
{
    g_autofree char *body = g_base64_encode((const guchar *)SC_NOT_PROXIED_BODY, strlen(SC_NOT_PROXIED_BODY));
    answer->method = "Fetch.fulfillRequest";
    cJSON_AddNumberToObject(answer->params, "responseCode", SC_STATUS_NOT_PROXIED);
    cJSON_AddStringToObject(answer->params, "body", body);
}

/* A navigation that is aborted leaves the page where it is. One that is blocked ends it, which is right for a
 * page that leads where we must not go. */
static void refuse(ScCall *answer, ScMoment moment, const ScOutgoing *request, ScGround ground)
{
    bool stays =
        sc_request_is_document(request) && (moment == SC_MOMENT_PRESSING || ground != SC_GROUND_BANNED);
    answer->method = "Fetch.failRequest";
    sc_json_add_string(answer->params, "errorReason", stays ? "Aborted" : "BlockedByClient");
}

static bool is_preview(const ScTabTraffic *tab)
{
    return tab->run != NULL && sc_policy_is_preview(&tab->run->policy, tab->situation.site);
}

static void note_input(const ScTabTraffic *tab, const ScOutgoing *request)
{
    const ScUrl *start = tab->situation.site->start;
    if (g_hash_table_size(tab->inputs) >= SC_MAX_INPUTS || sc_url_is_noise(request->url, start))
        return;
    ScInput *input = g_hash_table_lookup(tab->inputs, request->url->href);
    if (input == NULL) {
        input = g_new(ScInput, 1);
        *input = (ScInput){.url = g_strdup(request->url->href), .is_file = true};
        g_hash_table_insert(tab->inputs, (char *)input->url, input);
    }
    input->is_file &= request->kind == SC_REQUEST_CODE || request->kind == SC_REQUEST_FILE ||
                      (request->kind == SC_REQUEST_FRAME && !sc_site_owns(tab->situation.site, request->url));
    input->may_write |= !g_str_equal(request->method, "GET");
}

ScTreatment sc_tab_traffic_decide(ScTabTraffic *tab, const cJSON *paused, bool is_page, ScCall *answer)
{
    g_auto(Paused) read = read_event(paused, is_page || sc_tab_traffic_keeps_frame(tab, paused));
    g_autoptr(cJSON) said = link_of(sc_json_get(paused, "request"));
    ScSeenLink link = {
        .url = read.url, .names = sc_json_string(said, "names"), .is_barred = sc_json_bool(said, "isBarred")};
    read.request.link = said != NULL ? &link : NULL;
    ScRuling ruling = tab->run != NULL && read.url != NULL
                          ? sc_traffic_decide(tab->run, &tab->situation, &read.request, tab->held)
                          : sc_policy_decide(NULL, &tab->situation, &read.request);
    if (tab->sends_password && ruling.ground == SC_GROUND_AS_VISITOR &&
        read.request.kind != SC_REQUEST_BEACON && !sc_url_is_noise(read.url, tab->situation.site->start))
        tab->situation.moment = SC_MOMENT_LANDING;

    if (ruling.treatment == SC_TREATMENT_SEND && tab->inputs != NULL && read.url != NULL)
        note_input(tab, &read.request);
    if (ruling.treatment == SC_TREATMENT_SEND && read.url != NULL && is_preview(tab) &&
        tab->run->on_sent != NULL)
        tab->run->on_sent(&tab->situation, &read.request, tab->run->data);

    bool is_write = ruling.ground == SC_GROUND_NEEDED || ruling.ground == SC_GROUND_ALLOWED_ON_PREVIEW;
    *answer = sc_paused_continue(paused);
    if (ruling.ground == SC_GROUND_UNSERVED)
        answer_unserved(answer);
    /* A service worker would turn our refusal into an error page, whereas a 204 leaves the page in place. */
    else if (ruling.treatment == SC_TREATMENT_ANSWER ||
             (ruling.treatment == SC_TREATMENT_HOLD && is_relayed_navigation(paused)))
        answer_no_content(answer, paused);
    else if (ruling.treatment == SC_TREATMENT_HOLD)
        refuse(answer, tab->situation.moment, &read.request, ruling.ground);
    else if ((is_write && is_preview(tab)) || may_be_speculation_rules(paused))
        cJSON_AddTrueToObject(answer->params, "interceptResponse");
    return ruling.treatment;
}

bool sc_tab_traffic_note_response(const ScTabTraffic *tab, const cJSON *paused)
{
    if (tab->run != NULL && is_speculation_rules(paused))
        tab->run->has_cause_to_hold = true;
    g_auto(Paused) read = read_event(paused, false);
    if (read.url == NULL || !is_preview(tab))
        return false;
    if (!sc_method_is_safe(read.request.method))
        sc_traffic_note_answer(tab->run, &read.request, sc_json_int(paused, "responseStatusCode"));
    return sc_policy_decide(&tab->run->policy, &tab->situation, &read.request).ground ==
           SC_GROUND_ALLOWED_ON_PREVIEW;
}

void sc_tab_traffic_note_unpaused(const ScTabTraffic *tab, const cJSON *event)
{
    const cJSON *request = sc_json_get(event, "request");
    if (tab->run == NULL ||
        (sc_method_is_safe(sc_json_string(request, "method")) && !sc_request_is_prefetch(request)))
        return;
    g_auto(Paused) read = read_event(event, false);
    if (read.url != NULL)
        sc_traffic_decide(tab->run, &tab->situation, &read.request, NULL);
}

bool sc_paused_is_graphql(const cJSON *paused)
{
    g_autofree char *body = body_of(sc_json_get(paused, "request"));
    return sc_body_is_graphql(body);
}

cJSON *sc_paused_entry(const cJSON *paused)
{
    const cJSON *request = sc_json_get(paused, "request");
    g_autoptr(cJSON) headers = sc_header_list_from_object(sc_json_get(request, "headers"));
    g_autofree char *body = body_of(request);
    const char *url = sc_json_string(request, "url");
    return sc_entry_new(sc_json_string(request, "method"), url != NULL ? url : "", headers, body);
}

char *sc_reply_body(const cJSON *reply, gsize *length)
{
    char *body = g_strdup(sc_json_string(reply, "body"));
    gsize size = body != NULL ? strlen(body) : 0;
    if (size > 1 && sc_json_bool(reply, "base64Encoded")) {
        g_base64_decode_inplace(body, &size);
        body[size] = '\0';
    }
    if (length != NULL)
        *length = size;
    return body;
}
