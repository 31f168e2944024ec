#include "browser/traffic/recording.h"

#include "browser/visit/response.h"
#include "cdp/message.h"
#include "model/known.h"
#include "model/source/map.h"
#include "model/text.h"

#include <string.h>

/* A message from the browser holds no more, as base64. */
#define MAX_BROWSERS_BYTES (SC_MAX_STRING_BYTES / 4 * 3 - 3)
#define MAX_SOCKET_BYTES ((size_t)2 * 1024 * 1024)
#define TEXT_OPCODE 1

ScRecorder *sc_recorder_of(const ScTabTraffic *tab)
{
    const ScSituation *at = &tab->situation;
    return at->site != NULL && !sc_moment_is_users(at->moment) ? at->site->recorder : NULL;
}

static cJSON *entry_of(const cJSON *paused)
{
    cJSON *entry = sc_paused_entry(paused);
    sc_entry_set_response(entry, sc_json_int(paused, "responseStatusCode"),
                          sc_json_get(paused, "responseHeaders"));
    return entry;
}

static bool is_code(const cJSON *paused)
{
    return sc_text_matches(sc_json_string(paused, "resourceType"), "^(Script|Stylesheet)$");
}

static void want(ScRecorder *recorder, const char *url)
{
    GPtrArray *wanted = sc_recorder_wanted(recorder);
    if (!g_ptr_array_find_with_equal_func(wanted, url, g_str_equal, NULL))
        g_ptr_array_add(wanted, g_strdup(url));
}

bool sc_recording_hear(ScRecorder *recorder, const cJSON *paused)
{
    const cJSON *headers = sc_json_get(paused, "responseHeaders");
    g_autoptr(cJSON) sent =
        sc_header_list_from_object(sc_json_get(sc_json_get(paused, "request"), "headers"));
    sc_recorder_hear(recorder, sent);
    sc_recorder_hear(recorder, headers);
    g_autoptr(cJSON) entry = entry_of(paused);
    if (sc_text_matches(sc_json_string(paused, "responseErrorReason"), "Aborted|Blocked") ||
        !sc_recorder_wants(recorder, entry, is_code(paused)))
        return false;
    int status = sc_entry_status(entry);
    g_autofree char *length = sc_header_list_values(headers, "Content-Length");
    bool has_none = status == 0 || status == 204 || status / 100 == 3;
    bool is_out_of_reach =
        g_ascii_strtoull(length, NULL, 10) > SC_MAX_RECORDED_BYTES ||
        sc_header_list_matches(headers, "Content-Type", "^(text/event-stream|multipart/x-mixed)");
    if (has_none || is_out_of_reach)
        sc_recorder_add(recorder, entry, (ScRecordedBody){.is_partial = !has_none});
    return !has_none && !is_out_of_reach;
}

/* A fault may be a declaration that only production has, and then its map names the line. */
static void want_source_map(ScRecorder *recorder, const cJSON *entry, const char *sheet, size_t length)
{
    g_autofree char *link = sc_source_map_link(sheet, length);
    g_autoptr(ScUrl) url = sc_url_parse(sc_entry_url(entry));
    g_autoptr(ScUrl) map = link != NULL && url != NULL ? sc_url_resolve(url, link) : NULL;
    if (map != NULL && sc_url_same_origin(map, url) && g_str_has_suffix(map->path, ".map"))
        want(recorder, map->href);
}

bool sc_recording_keep(ScRecorder *recorder, const cJSON *paused, const cJSON *reply)
{
    gsize length = 0;
    g_autofree char *body = sc_reply_body(reply, &length);
    g_autoptr(cJSON) entry = entry_of(paused);
    if (body == NULL)
        return false;
    if (length >= MAX_BROWSERS_BYTES) {
        if (is_code(paused) ||
            sc_header_list_matches(sc_entry_headers(entry), "Content-Type", "^(image|font)/|wasm"))
            want(recorder, sc_entry_url(entry));
        return sc_recorder_add(recorder, entry, (ScRecordedBody){.is_partial = true});
    }
    if (sc_text_equal(sc_json_string(paused, "resourceType"), "Stylesheet"))
        want_source_map(recorder, entry, body, length);
    return sc_recorder_add(recorder, entry, (ScRecordedBody){body, length, false, is_code(paused)});
}

static void add_socket(ScTabTraffic *tab, const char *id, const char *url)
{
    g_autoptr(cJSON) headers = cJSON_CreateArray();
    sc_header_list_add(headers, SC_SOCKET_PAGE, tab->situation.page->path);
    cJSON *entry = sc_entry_new("GET", url, headers, NULL);
    sc_entry_set_response(entry, 101, NULL);
    sc_json_add_string(entry, "_resourceType", "websocket");
    cJSON_AddArrayToObject(entry, "_webSocketMessages");
    if (tab->sockets == NULL)
        tab->sockets = cJSON_CreateObject();
    cJSON_AddItemToObject(tab->sockets, id, entry);
}

static bool is_dev_servers(const cJSON *socket)
{
    g_autofree char *address = g_strconcat("http", sc_entry_url(socket) + strlen("ws"), NULL);
    g_autoptr(ScUrl) url = sc_url_parse(address);
    return sc_json_bool(socket, "_isDevServers") ||
           (url != NULL && sc_text_matches(url->path, SC_DEV_SOCKET));
}

/* What the page sends may be a secret, and only its place among the answers matters. A dev server's text
 * tells the page to reload, but Next.js also sends data without which its page does not come alive. */
static void add_message(ScTabTraffic *tab, cJSON *socket, const cJSON *frame, bool is_sent)
{
    const char *data = is_sent ? "" : sc_json_string(frame, "payloadData");
    int opcode = sc_json_int(frame, "opcode");
    if (data == NULL || (is_dev_servers(socket) && (is_sent || opcode == TEXT_OPCODE)))
        return;
    tab->socket_bytes += strlen(data) + sizeof(cJSON);
    if (tab->socket_bytes <= MAX_SOCKET_BYTES)
        cJSON_AddItemToArray(cJSON_GetObjectItem(socket, "_webSocketMessages"),
                             sc_params("type", sc_json_text(is_sent ? "send" : "receive"), "time",
                                       cJSON_CreateNumber(0), "opcode", cJSON_CreateNumber(opcode), "data",
                                       sc_json_text(data), NULL));
}

void sc_recording_socket_event(ScTabTraffic *tab, const char *method, const cJSON *params)
{
    const char *id = sc_json_string(params, "requestId");
    if (!tab->records_sockets || id == NULL || !g_str_has_prefix(method, "Network.webSocket"))
        return;
    cJSON *socket = cJSON_GetObjectItemCaseSensitive(tab->sockets, id);
    bool is_sent = g_str_equal(method, "Network.webSocketFrameSent");
    if (g_str_equal(method, "Network.webSocketCreated") &&
        sc_text_matches(sc_json_string(params, "url"), "^wss?:"))
        add_socket(tab, id, sc_json_string(params, "url"));
    else if (socket != NULL && (is_sent || g_str_equal(method, "Network.webSocketFrameReceived")))
        add_message(tab, socket, sc_json_get(params, "response"), is_sent);
    else if (socket != NULL &&
             sc_text_matches(sc_response_header(sc_json_get(params, "request"), "Sec-WebSocket-Protocol"),
                             SC_DEV_SOCKET))
        cJSON_AddTrueToObject(socket, "_isDevServers");
}

void sc_recording_keep_sockets(ScTabTraffic *tab)
{
    g_autoptr(cJSON) sockets = g_steal_pointer(&tab->sockets);
    for (const cJSON *socket = sockets != NULL ? sockets->child : NULL; socket != NULL;
         socket = socket->next) {
        if (sc_json_get(socket, "_webSocketMessages")->child != NULL && sc_recorder_of(tab) != NULL)
            sc_recorder_add(sc_recorder_of(tab), socket, (ScRecordedBody){0});
    }
}
