#include "model/snapshot/entry.h"

#include "model/text.h"

#include <string.h>

/* What a page works out anew for each request: dates, timestamps, random numbers and tokens. */
#define CHANGING \
    "\\d{4}-\\d\\d-\\d\\d(T[\\d:.]+(%3A[\\d.]+)*Z?)?|\\b1\\d{9,12}\\b|\\b0\\.\\d{8,}|" \
    "[?&](_|cb|nonce|rand\\w*|\\w*(token|secret|key|signature))=\\K[^&]*"

/* With these, one address serves a document, a module or the data of a router. */
static const char *const choosing_headers[] = {"Accept",    "Range",      "RSC",         "X-Requested-With",
                                               "X-Inertia", "HX-Request", "Turbo-Frame", SC_SOCKET_PAGE};

cJSON *sc_entry_new(const char *method, const char *url, const cJSON *headers, const char *body)
{
    cJSON *entry = cJSON_CreateObject();
    cJSON *request = cJSON_AddObjectToObject(entry, "request");
    sc_json_add_string(request, "method", method);
    sc_json_add_string(request, "url", url);
    cJSON *kept = cJSON_AddArrayToObject(request, "headers");
    for (size_t i = 0; i < G_N_ELEMENTS(choosing_headers); i++) {
        g_autofree char *value = sc_header_list_values(headers, choosing_headers[i]);
        if (*value != '\0')
            sc_header_list_add(kept, choosing_headers[i], value);
    }
    if (body != NULL) {
        cJSON *sent = cJSON_AddObjectToObject(request, "postData");
        g_autofree char *type = sc_header_list_values(headers, "Content-Type");
        sc_json_add_string(sent, "mimeType", type);
        sc_json_add_string(sent, "text", body);
    }
    return entry;
}

static void add_members(cJSON *object, const char *json)
{
    g_autoptr(cJSON) members = cJSON_Parse(json);
    while (members->child != NULL) {
        cJSON *member = cJSON_DetachItemViaPointer(members, members->child);
        cJSON_AddItemToObject(object, member->string, member);
    }
}

/* The format requires all of these, also where nothing is known. */
#define OF_A_MESSAGE "{\"httpVersion\":\"HTTP/1.1\",\"cookies\":[],\"headersSize\":-1,\"bodySize\":-1}"
#define OF_AN_ENTRY "{\"time\":0,\"cache\":{},\"timings\":{\"send\":0,\"wait\":0,\"receive\":0}}"

void sc_entry_set_response(cJSON *entry, int status, const cJSON *headers)
{
    g_autoptr(GDateTime) now = g_date_time_new_now_utc();
    g_autofree char *started = g_date_time_format(now, "%Y-%m-%dT%H:%M:%S.000Z");
    g_autofree char *location = sc_header_list_values(headers, "Location");
    g_autofree char *type = sc_header_list_values(headers, "Content-Type");
    sc_json_add_string(entry, "startedDateTime", started);
    add_members(entry, OF_AN_ENTRY);
    add_members(cJSON_GetObjectItem(entry, "request"), OF_A_MESSAGE);
    cJSON_AddArrayToObject(cJSON_GetObjectItem(entry, "request"), "queryString");

    cJSON *response = cJSON_AddObjectToObject(entry, "response");
    cJSON_AddNumberToObject(response, "status", status);
    sc_json_add_string(response, "statusText", "");
    sc_json_add_string(response, "redirectURL", location);
    add_members(response, OF_A_MESSAGE);
    cJSON_AddItemToObject(response, "headers", sc_header_list_for_decoded(headers));
    sc_json_add_string(cJSON_AddObjectToObject(response, "content"), "mimeType", type);
    if (status == 0)
        sc_json_add_string(response, "_error", "net::ERR_FAILED");
}

void sc_entry_set_body(cJSON *entry, const char *bytes, size_t length, bool is_partial)
{
    cJSON *content = (cJSON *)sc_entry_content(entry);
    bool is_text = !is_partial && g_utf8_validate_len(bytes, length, NULL);
    g_autofree char *text =
        is_text ? g_strndup(bytes, length) : g_base64_encode((const guchar *)bytes, length);
    cJSON_AddNumberToObject(content, "size", is_partial ? -1 : (double)length);
    /* Another tool must not take the start of a body for all of it. */
    sc_json_add_string(content, is_partial ? "_start" : "text", text);
    if (!is_text)
        sc_json_add_string(content, "encoding", "base64");
}

const char *sc_entry_url(const cJSON *entry)
{
    return sc_json_string(sc_json_get(entry, "request"), "url");
}

int sc_entry_status(const cJSON *entry)
{
    return sc_json_int(sc_json_get(entry, "response"), "status");
}

const cJSON *sc_entry_headers(const cJSON *entry)
{
    return sc_json_get(sc_json_get(entry, "response"), "headers");
}

const cJSON *sc_entry_content(const cJSON *entry)
{
    return sc_json_get(sc_json_get(entry, "response"), "content");
}

guint64 sc_digest_of(const char *bytes, gssize length)
{
    guint64 digest[2] = {0};
    gsize size = sizeof digest;
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_MD5);
    g_checksum_update(checksum, (const guchar *)bytes, length);
    g_checksum_get_digest(checksum, (guint8 *)digest, &size);
    return digest[0];
}

/* Browsers and their versions differ in all but the first type that they accept, and in which image that is.
 */
static guint64 variant_of(const cJSON *headers)
{
    g_autoptr(GString) values = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(choosing_headers); i++) {
        g_autofree char *value = sc_header_list_values(headers, choosing_headers[i]);
        value[strcspn(value, g_str_has_prefix(value, "image/") ? "/" : ",")] = '\0';
        g_string_append_printf(values, "%s\n", value);
    }
    return sc_digest_of(values->str, -1);
}

ScEntryKey sc_entry_key(const cJSON *entry)
{
    const cJSON *request = sc_json_get(entry, "request");
    g_autofree char *address = g_strndup(sc_entry_url(entry), strcspn(sc_entry_url(entry), "#"));
    size_t path_end = strcspn(address, "?");
    /* The ampersand ends the last parameter of the query. */
    g_autofree char *raw =
        g_strconcat(address + path_end, "&", sc_json_string(sc_json_get(request, "postData"), "text"), NULL);
    g_autofree char *rest = g_utf8_make_valid(raw, -1);
    g_autofree char *steady = g_regex_replace_literal(sc_text_regex(CHANGING), rest, -1, 0, "", 0, NULL);
    address[path_end] = '\0';
    g_autofree char *exact = g_strjoin(" ", sc_json_string(request, "method"), address, rest, NULL);
    g_autofree char *loose = g_strjoin(" ", sc_json_string(request, "method"), address, steady, NULL);
    return (ScEntryKey){sc_digest_of(loose, -1), sc_digest_of(exact, -1),
                        variant_of(sc_json_get(request, "headers"))};
}
