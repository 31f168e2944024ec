#include "browser/visit/requests.h"

#include "browser/visit/response.h"
#include "model/json.h"
#include "model/known.h"
#include "model/text.h"
#include "net/throttle.h"
#include "net/timer.h"

#include <string.h>

#define FETCH_PATIENCE_MS 5000
#define ASSET_PATIENCE_MS 15000
#define NOISE_PATIENCE_MS 3000
/* Enough for one timer of a second after the last answer. */
#define LAST_TIMER_MS 1200
/* The end of a body that the page does not read is never reported, and a socket has no end. */
#define SILENCE_MS 250
#define MAX_URL_CHARS 8000

typedef struct {
    ScResource resource;
    const char *frame; /* That asked, or that it is the document of. NULL for the main frame. */
    gint64 start_ms;
    gint64 held_until_ms;
    bool first_time;
    bool is_new_code; /* A script that is not the same one with another query, as JSONP polling is. */
    bool answered;
    bool ended;
    bool aborted;
    bool refused; /* For its type. With nosniff, Chromium aborts it and tells no status. */
} Request;

struct ScRequests {
    const ScLoadSettings *settings;
    const ScSite *site;
    const ScFrames *frames;
    GStringChunk *strings;
    GHashTable *by_id; /* Owns the requests. */
    GHashTable *open;  /* The set of those that have not ended. */
    GHashTable *asked; /* What has been requested, to tell polling from loading. */
    const char *retry_after;
    const char *socket_url;
    gint64 drawing_ms; /* When the page was last known to be starting up. */
    gint64 last_start_ms;
    gint64 progress_ms;
    gint64 socket_until_ms;
    unsigned activity;
    int unfinished; /* Of all requests, also those that are not kept. */
    bool script_failed;
    bool overflowed;
};

static const struct {
    const char *type;
    ScResourceKind kind;
} kinds[] = {
    {"Image", SC_RESOURCE_IMAGE}, {"Script", SC_RESOURCE_SCRIPT},     {"Stylesheet", SC_RESOURCE_STYLESHEET},
    {"Font", SC_RESOURCE_FONT},   {"Fetch", SC_RESOURCE_FETCH},       {"XHR", SC_RESOURCE_FETCH},
    {"Media", SC_RESOURCE_MEDIA}, {"EventSource", SC_RESOURCE_FETCH}, {"Document", SC_RESOURCE_FRAME},
};

ScRequests *sc_requests_new(const ScLoadSettings *settings, const ScSite *site, const ScFrames *frames)
{
    ScRequests requests = {.settings = settings,
                           .site = site,
                           .frames = frames,
                           .strings = g_string_chunk_new(4096),
                           .by_id = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
                           .open = g_hash_table_new(NULL, NULL),
                           .asked = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    return g_memdup2(&requests, sizeof requests);
}

void sc_requests_free(ScRequests *requests)
{
    g_hash_table_unref(requests->asked);
    g_hash_table_unref(requests->open);
    g_hash_table_unref(requests->by_id);
    g_string_chunk_free(requests->strings);
    g_free(requests);
}

/* Whether the document that asks is part of the page, or may turn out to be. */
static bool may_be_pages(const ScRequests *requests, const cJSON *params)
{
    if (sc_frames_is_own(requests->frames, sc_json_string(params, "frameId")))
        return true;
    const char *href = sc_json_string(params, "documentURL");
    g_autoptr(ScUrl) document = sc_url_parse(href);
    return document != NULL ? sc_site_owns(requests->site, document) : sc_text_equal(href, "about:srcdoc");
}

/* A frame's document is the page's request. What that loads only counts once the frame is part of the page.
 */
static bool is_pages(const ScRequests *requests, const Request *request)
{
    return request->frame == NULL || request->resource.kind == SC_RESOURCE_FRAME ||
           sc_frames_is_own(requests->frames, request->frame);
}

/* A worker's script has no loader, and its end is reported to the worker. */
static bool find_kind(const ScRequests *requests, const cJSON *params, ScResourceKind *kind)
{
    for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++) {
        if (!sc_text_equal(kinds[i].type, sc_json_string(params, "type")))
            continue;
        *kind = kinds[i].kind;
        return !sc_text_is_blank(sc_json_string(params, "loaderId")) &&
               (*kind == SC_RESOURCE_FRAME || may_be_pages(requests, params));
    }
    return false;
}

static bool is_first_time(ScRequests *requests, const ScUrl *url, const cJSON *request, gint64 now_ms)
{
    const char *body =
        sc_json_string(cJSON_GetArrayItem(sc_json_get(request, "postDataEntries"), 0), "bytes");
    char *key = g_strconcat(url->href, " ", body, NULL);
    bool is_late = requests->drawing_ms != 0 && now_ms > requests->drawing_ms + FETCH_PATIENCE_MS;
    return g_hash_table_add(requests->asked, key) && !is_late;
}

static bool shapes_page(ScResourceKind kind)
{
    return kind == SC_RESOURCE_SCRIPT || kind == SC_RESOURCE_STYLESHEET || kind == SC_RESOURCE_FETCH;
}

static gint64 patience_ms(const ScRequests *requests, const Request *request, gint64 now_ms)
{
    ScResourceKind kind = request->resource.kind;
    if (kind == SC_RESOURCE_MEDIA || (requests->settings->links_only && !shapes_page(kind)))
        return 0;
    if (kind == SC_RESOURCE_FRAME && request->first_time && request->resource.own)
        return FETCH_PATIENCE_MS;
    if (!request->first_time || kind == SC_RESOURCE_FRAME)
        return requests->drawing_ms == 0 ? NOISE_PATIENCE_MS : sc_requests_noise_until_ms(requests) - now_ms;
    if (kind == SC_RESOURCE_FETCH || !request->resource.own)
        return FETCH_PATIENCE_MS;
    return MAX(ASSET_PATIENCE_MS, shapes_page(kind) ? requests->settings->timeout_ms / 2 : 0);
}

static void on_start(ScRequests *requests, const char *id, const cJSON *params, gint64 now_ms)
{
    const cJSON *sent = sc_json_get(params, "request");
    const char *href = sc_json_string(sent, "url");
    ScResourceKind kind = SC_RESOURCE_FETCH;
    if (href == NULL || !g_str_has_prefix(href, "http") || strlen(href) > MAX_URL_CHARS ||
        !find_kind(requests, params, &kind) || sc_request_is_prefetch(sent))
        return;
    g_autoptr(ScUrl) url = sc_url_parse(href);
    requests->overflowed |= g_hash_table_size(requests->by_id) >= SC_MAX_REQUESTS;
    if (url == NULL || requests->overflowed)
        return;
    bool noise = sc_url_is_noise(url, requests->site->start);
    Request *request = g_new0(Request, 1);
    request->resource = (ScResource){.url = g_string_chunk_insert(requests->strings, href),
                                     .kind = kind,
                                     .noise = noise,
                                     .own = !noise && sc_site_owns(requests->site, url)};
    const char *frame = sc_json_string(params, "frameId");
    if (frame != NULL && !sc_frames_is_main(requests->frames, frame))
        request->frame = g_string_chunk_insert_const(requests->strings, frame);
    if (!sc_hosts_allow(requests->settings->allowed_hosts, url))
        request->resource.failure = SC_FAILURE_BLOCKED;
    g_hash_table_insert(requests->by_id, g_strdup(id), request);
    if (noise)
        return;
    request->start_ms = now_ms;
    request->first_time = is_first_time(requests, url, sent, now_ms);
    request->is_new_code =
        kind == SC_RESOURCE_SCRIPT && g_hash_table_add(requests->asked, g_strdup(url->path));
    request->held_until_ms = now_ms + patience_ms(requests, request, now_ms);
    requests->activity += request->held_until_ms > now_ms && is_pages(requests, request);
    g_hash_table_add(requests->open, request);
}

static void note_progress(ScRequests *requests, const Request *request, gint64 now_ms)
{
    if (!is_pages(requests, request))
        return;
    bool was_awaited = request->held_until_ms > now_ms || request->first_time;
    requests->activity += was_awaited && request->resource.kind != SC_RESOURCE_MEDIA;
    if (!request->first_time)
        return;
    requests->progress_ms = now_ms;
    /* A dev server may take many seconds over the modules, before the app makes its first request. */
    if (request->is_new_code && requests->drawing_ms != 0 &&
        now_ms < requests->last_start_ms + ASSET_PATIENCE_MS)
        requests->drawing_ms = now_ms;
}

static void end(ScRequests *requests, Request *request, gint64 now_ms)
{
    const ScResource *resource = &request->resource;
    request->ended = true;
    requests->script_failed |=
        !resource->noise && request->frame == NULL && resource->kind == SC_RESOURCE_SCRIPT &&
        (resource->status >= 400 || resource->failure != SC_FAILURE_NONE || resource->is_html);
    if (g_hash_table_remove(requests->open, request))
        note_progress(requests, request, now_ms);
}

static void on_answer(ScRequests *requests, Request *request, const cJSON *response, gint64 now_ms)
{
    ScResource *resource = &request->resource;
    const char *type = sc_json_string(response, "mimeType");
    resource->status = sc_json_int(response, "status");
    resource->is_html = sc_type_is_html(type);
    resource->is_mistyped = resource->kind == SC_RESOURCE_STYLESHEET && !sc_text_equal(type, "text/css") &&
                            !sc_text_is_blank(sc_response_header(response, "Content-Type"));
    request->answered = true;
    const char *retry_after = sc_response_header(response, "Retry-After");
    if (resource->own && retry_after != NULL && (resource->status == 429 || resource->status == 503))
        requests->retry_after = g_string_chunk_insert(requests->strings, retry_after);
    bool is_endless =
        sc_text_equal(type, "text/event-stream") || sc_text_equal(type, "multipart/x-mixed-replace");
    /* A frame of another site goes on in another process, where we do not listen. */
    bool is_elsewhere = resource->kind == SC_RESOURCE_FRAME && !(resource->own && resource->is_html);
    if (is_endless || is_elsewhere || resource->kind == SC_RESOURCE_MEDIA)
        end(requests, request, now_ms);
    else if (resource->kind == SC_RESOURCE_FETCH)
        note_progress(requests, request, now_ms);
}

static void on_failure(ScRequests *requests, Request *request, const cJSON *params, gint64 now_ms)
{
    ScResource *resource = &request->resource;
    const char *error = sc_json_string(params, "errorText");
    const char *blocked = sc_json_string(params, "blockedReason");
    g_autofree char *reason = sc_json_get(params, "corsErrorStatus") != NULL
                                  ? g_strdup("blocked by CORS policy")
                                  : sc_net_error_reason(error);
    resource->forbidden = sc_text_equal(blocked, "csp") || sc_text_equal(blocked, "mixed-content");
    request->aborted = sc_text_equal(error, "net::ERR_ABORTED") || sc_json_bool(params, "canceled");
    if (!request->aborted && resource->failure == SC_FAILURE_NONE) {
        resource->failure = sc_net_error_failure(error);
        resource->is_held = resource->failure == SC_FAILURE_BLOCKED;
        resource->reason = g_string_chunk_insert_const(requests->strings, reason);
    }
    end(requests, request, now_ms);
}

static void on_redirect(const ScRequests *requests, Request *request, const cJSON *params)
{
    g_autoptr(ScUrl) target = sc_url_parse(sc_json_string(sc_json_get(params, "request"), "url"));
    if (target != NULL && !sc_hosts_allow(requests->settings->allowed_hosts, target))
        request->resource.failure = SC_FAILURE_BLOCKED;
}

static void on_known_request(ScRequests *requests, Request *request, const char *name, const cJSON *params,
                             gint64 now_ms)
{
    if (g_str_equal(name, "requestWillBeSent"))
        on_redirect(requests, request, params);
    else if (g_str_equal(name, "responseReceived"))
        on_answer(requests, request, sc_json_get(params, "response"), now_ms);
    else if (g_str_equal(name, "dataReceived"))
        request->resource.bytes += sc_json_int(params, "dataLength");
    else if (g_str_equal(name, "loadingFinished"))
        end(requests, request, now_ms);
    else if (g_str_equal(name, "loadingFailed"))
        on_failure(requests, request, params, now_ms);
    if (request->answered && request->resource.kind == SC_RESOURCE_FETCH)
        request->held_until_ms = MIN(now_ms + SILENCE_MS, sc_requests_noise_until_ms(requests));
}

/* Only the console tells that a font, stylesheet or script which arrived is of no use. */
static void on_log_entry(ScRequests *requests, const char *text)
{
    static const char prefix[] = "Failed to decode downloaded font: ";
    if (text == NULL)
        return;
    bool is_font = g_str_has_prefix(text, prefix);
    if (!is_font && !sc_text_matches(text, "^Refused to .* from '.*MIME type"))
        return;
    const char *start = is_font ? text + strlen(prefix) : strchr(text, '\'') + 1;
    g_autofree char *url = g_strndup(start, strcspn(start, is_font ? "#" : "#'"));
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, requests->by_id);
    for (gpointer value; g_hash_table_iter_next(&iterator, NULL, &value);) {
        Request *request = value;
        if (g_str_equal(request->resource.url, url))
            *(is_font ? &request->resource.is_corrupt : &request->refused) = true;
    }
}

/* Nothing more is heard of a frame that is gone, or has moved to another process. */
static void on_frame_gone(ScRequests *requests, const char *frame)
{
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, requests->open);
    for (gpointer request; frame != NULL && g_hash_table_iter_next(&iterator, &request, NULL);) {
        if (sc_text_equal(((Request *)request)->frame, frame))
            g_hash_table_iter_remove(&iterator);
    }
}

void sc_requests_event(ScRequests *requests, const char *method, const cJSON *params, gint64 now_ms)
{
    if (g_str_equal(method, "Log.entryAdded"))
        on_log_entry(requests, sc_json_string(sc_json_get(params, "entry"), "text"));
    if (g_str_equal(method, "Page.frameDetached"))
        on_frame_gone(requests, sc_json_string(params, "frameId"));
    const char *id = sc_json_string(params, "requestId");
    if (id == NULL || !g_str_has_prefix(method, "Network."))
        return;
    const char *name = method + sizeof "Network";
    Request *request = g_hash_table_lookup(requests->by_id, id);
    requests->unfinished +=
        g_str_equal(name, "requestWillBeSent") && sc_json_get(params, "redirectResponse") == NULL;
    requests->unfinished -= g_str_equal(name, "loadingFinished") || g_str_equal(name, "loadingFailed");
    if (request != NULL) {
        on_known_request(requests, request, name, params, now_ms);
    } else if (g_str_equal(name, "requestWillBeSent")) {
        on_start(requests, id, params, now_ms);
    } else if (g_str_equal(name, "webSocketCreated") && requests->socket_until_ms == 0) {
        const char *url = sc_json_string(params, "url");
        requests->socket_url = url != NULL ? g_string_chunk_insert(requests->strings, url) : NULL;
        requests->socket_until_ms = now_ms + SILENCE_MS;
        requests->activity++;
    }
}

void sc_requests_note_graphql_errors(ScRequests *requests, const char *id, const char *field)
{
    Request *request = g_hash_table_lookup(requests->by_id, id);
    if (request != NULL)
        request->resource.failed_query = g_string_chunk_insert_const(requests->strings, field);
}

void sc_requests_renew_patience(ScRequests *requests, gint64 now_ms)
{
    requests->drawing_ms = requests->last_start_ms = now_ms;
    if (requests->progress_ms == 0)
        requests->progress_ms = now_ms;
}

gint64 sc_requests_noise_until_ms(const ScRequests *requests)
{
    gint64 active_ms = MAX(requests->progress_ms, requests->drawing_ms);
    return MIN(active_ms + NOISE_PATIENCE_MS,
               MAX(requests->drawing_ms + FETCH_PATIENCE_MS, active_ms + LAST_TIMER_MS));
}

static void tally_open(const ScRequests *requests, const Request *request, ScRequestsTally *tally)
{
    ScResourceKind kind = request->resource.kind;
    /* Hundreds of images queue for six connections, so one is not given up while others still arrive. */
    if (request->first_time && kind == SC_RESOURCE_IMAGE && request->resource.own &&
        !requests->settings->links_only)
        tally->held_until_ms = MAX(tally->held_until_ms, requests->progress_ms + FETCH_PATIENCE_MS);
    tally->held_until_ms = MAX(tally->held_until_ms, request->held_until_ms);
    bool is_answered_fetch = kind == SC_RESOURCE_FETCH && request->answered;
    tally->awaits_body |= is_answered_fetch;
    tally->awaits_file |= !is_answered_fetch && kind != SC_RESOURCE_MEDIA;
    tally->awaits_answer |= !is_answered_fetch && shapes_page(kind);
}

ScRequestsTally sc_requests_tally(const ScRequests *requests)
{
    ScRequestsTally tally = {requests->socket_until_ms, requests->progress_ms,
                             requests->activity + sc_frames_activity(requests->frames),
                             requests->script_failed,
                             .are_over = requests->unfinished == 0 && requests->socket_until_ms == 0};
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, requests->open);
    for (gpointer request; g_hash_table_iter_next(&iterator, &request, NULL);)
        if (is_pages(requests, request))
            tally_open(requests, request, &tally);
    return tally;
}

static int by_url(gconstpointer first, gconstpointer second)
{
    const ScResource *a = first;
    const ScResource *b = second;
    int order = strcmp(a->url, b->url);
    if (order != 0)
        return order;
    if (a->kind != b->kind)
        return (int)a->kind - (int)b->kind;
    return a->status != b->status ? a->status - b->status : g_strcmp0(a->failed_query, b->failed_query);
}

/* One of the site's own scripts or stylesheets that was waited for in vain. JSONP polls with scripts. */
static bool has_stalled(const ScRequests *requests, const Request *request)
{
    const ScResource *resource = &request->resource;
    return !request->ended && request->frame == NULL && resource->own && request->first_time &&
           (resource->kind == SC_RESOURCE_SCRIPT || resource->kind == SC_RESOURCE_STYLESHEET) &&
           sc_now_ms() - request->start_ms >= requests->settings->timeout_ms / 2 &&
           !sc_text_matches(resource->url, "[?&](callback|jsonp\\w*|cb|j)=");
}

void sc_requests_record(const ScRequests *requests, GHashTable *raw_statuses, ScFacts *facts)
{
    g_autoptr(GArray) ended = g_array_new(FALSE, FALSE, sizeof(ScResource));
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, requests->by_id);
    for (gpointer id, value; g_hash_table_iter_next(&iterator, &id, &value);) {
        const Request *request = value;
        ScResource resource = request->resource;
        const int *raw_status = raw_statuses != NULL ? g_hash_table_lookup(raw_statuses, id) : NULL;
        if (resource.status == 0 && raw_status != NULL)
            resource.status = *raw_status;
        if (has_stalled(requests, request)) {
            sc_record_set(facts, cJSON_CreateTrue(), "load/stalled");
            sc_record_set(facts, cJSON_CreateString(resource.url), "requests/stalledFile");
        }
        /* Chromium itself aborts a script or stylesheet that it finds to be an error page. */
        if (!is_pages(requests, request) || (!request->ended && !request->answered) ||
            (request->aborted && !request->refused && resource.status == 0))
            continue;
        g_array_append_val(ended, resource);
    }
    g_array_sort(ended, by_url);
    SC_EACH (const ScResource, resource, ended)
        sc_record_append(facts, sc_fields_to_json(sc_resource_fields, resource), "requests/ended");
    sc_record_set(facts, sc_json_text(requests->socket_url), "requests/socketUrl");
    if (!sc_status_asks_for_pause(facts->status, facts->retry_after))
        sc_record_set(facts, sc_json_text(requests->retry_after), "load/retryAfter");
    if (requests->overflowed)
        sc_record_append(facts, cJSON_CreateString(G_STRINGIFY(SC_MAX_REQUESTS) " requests"), "clipped");
}
