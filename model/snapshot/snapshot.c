#include "model/snapshot/snapshot.h"

#include "model/error.h"
#include "model/http/response.h"
#include "model/snapshot/har_reader.h"
#include "model/text.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <string.h>

#define MAX_ORIGINS 100

typedef struct {
    ScEntryKey key;
    ScEntryPlace place;
    bool is_whole;
    bool is_success;
} Indexed;

struct ScSnapshot {
    char *path;
    FILE *file;
    cJSON *log;
    GArray *index;      /* Indexed, by their loose keys, and then in the file's order. */
    GPtrArray *origins; /* char *: those that served a page, in the file's order. */
    bool has_credentials;
};

/* A tool may leave the body out, also of a response that had one. */
static bool has_whole_body(const cJSON *entry)
{
    const cJSON *content = sc_entry_content(entry);
    const cJSON *size = sc_json_get(content, "size");
    int status = sc_entry_status(entry);
    bool has_none = (status < 200 || status == 204 || status / 100 == 3) && status != 304;
    bool is_empty = status != 304 && cJSON_IsNumber(size) && size->valuedouble == 0 &&
                    !sc_header_list_matches(sc_entry_headers(entry), "Content-Length", "[1-9]");
    return has_none || is_empty || !sc_text_is_blank(sc_json_string(content, "text")) ||
           sc_json_string(content, "_file") != NULL ||
           (sc_json_string(content, "text") != NULL && status != 304 && sc_json_int(content, "size") >= 0 &&
            strlen(sc_json_string(content, "text")) >= (size_t)sc_json_int(content, "size"));
}

/* A request that the page gave up, or that an extension blocked, says nothing of the site. */
static bool is_answer(const cJSON *entry)
{
    const cJSON *response = sc_json_get(entry, "response");
    const char *failure = sc_json_string(response, "_error");
    failure = failure != NULL ? failure : sc_json_string(response, "_failureText");
    int status = sc_entry_status(entry);
    if (sc_json_get(entry, "_webSocketMessages") != NULL || status > 0)
        return status < 1000 && (status != 304 || has_whole_body(entry));
    return failure != NULL && g_utf8_validate(failure, -1, NULL) &&
           !sc_text_matches(failure, "abort|cancel|block");
}

static void note_page(ScSnapshot *snapshot, const cJSON *entry)
{
    const char *type = sc_json_string(sc_entry_content(entry), "mimeType");
    g_autoptr(ScUrl) url =
        type != NULL && strstr(type, "html") != NULL ? sc_url_parse(sc_entry_url(entry)) : NULL;
    if (url != NULL && snapshot->origins->len < MAX_ORIGINS &&
        !g_ptr_array_find_with_equal_func(snapshot->origins, url->origin, g_str_equal, NULL))
        g_ptr_array_add(snapshot->origins, g_strdup(url->origin));
}

static void index_entry(const cJSON *entry, ScEntryPlace place, void *data)
{
    ScSnapshot *snapshot = data;
    if (!is_answer(entry))
        return;
    int status = sc_entry_status(entry);
    Indexed indexed = {sc_entry_key(entry), place, has_whole_body(entry),
                       sc_status_is_success(status) || status == 304};
    g_array_append_val(snapshot->index, indexed);
    if (indexed.is_whole && indexed.is_success)
        note_page(snapshot, entry);
    const cJSON *sent = sc_json_get(sc_json_get(entry, "request"), "headers");
    snapshot->has_credentials |=
        sc_header_list_matches(sent, "Cookie", ".") || sc_header_list_matches(sent, "Authorization", ".");
}

static int by_loose_key(gconstpointer first, gconstpointer second)
{
    guint64 a = ((const Indexed *)first)->key.loose;
    guint64 b = ((const Indexed *)second)->key.loose;
    return (a > b) - (a < b);
}

static bool open_file(ScSnapshot *snapshot, GError **error)
{
    GStatBuf status;
    if (g_stat(snapshot->path, &status) == 0 && !S_ISREG(status.st_mode))
        return sc_input_fail(error, "%s is not a regular file", snapshot->path);
    snapshot->file = g_fopen(snapshot->path, "rbe");
    if (snapshot->file == NULL || fstat(fileno(snapshot->file), &status) != 0)
        return sc_input_fail(error, "cannot read %s: %s", snapshot->path, g_strerror(errno));
    if (status.st_size > SC_MAX_SNAPSHOT_BYTES)
        return sc_input_fail(error, "%s is larger than 2 GB; record fewer pages", snapshot->path);
    return true;
}

ScSnapshot *sc_snapshot_open(const char *path, GError **error)
{
    g_autoptr(ScSnapshot) snapshot = g_new(ScSnapshot, 1);
    *snapshot = (ScSnapshot){g_strdup(path), .index = g_array_new(FALSE, FALSE, sizeof(Indexed)),
                             .origins = g_ptr_array_new_with_free_func(g_free)};
    if (open_file(snapshot, error))
        snapshot->log = sc_har_read(snapshot->file, path, index_entry, snapshot, error);
    if (snapshot->log == NULL)
        return NULL;
    if (snapshot->origins->len == 0) {
        sc_input_fail(error, "%s has no page with its content; save the HAR file with the responses' content",
                      path);
        return NULL;
    }
    g_array_sort(snapshot->index, by_loose_key);
    return g_steal_pointer(&snapshot);
}

void sc_snapshot_free(ScSnapshot *snapshot)
{
    if (snapshot == NULL)
        return;
    if (snapshot->file != NULL)
        (void)fclose(snapshot->file);
    cJSON_Delete(snapshot->log);
    g_array_unref(snapshot->index);
    g_ptr_array_unref(snapshot->origins);
    g_free(snapshot->path);
    g_free(snapshot);
}

const char *sc_snapshot_path(const ScSnapshot *snapshot)
{
    return snapshot->path;
}

const char *sc_snapshot_origin(const ScSnapshot *snapshot, const ScUrl *preview)
{
    /* DevTools titles a page with its address, and so do we. */
    const cJSON *first = cJSON_GetArrayItem(sc_json_get(snapshot->log, "pages"), 0);
    g_autoptr(ScUrl) titled = sc_url_parse(sc_json_string(first, "title"));
    guint found = 0;
    if (preview == NULL ||
        !g_ptr_array_find_with_equal_func(snapshot->origins, preview->origin, g_str_equal, &found))
        g_ptr_array_find_with_equal_func(snapshot->origins, titled != NULL ? titled->origin : "", g_str_equal,
                                         &found);
    return snapshot->origins->pdata[found];
}

bool sc_snapshot_is_signed_in(const ScSnapshot *snapshot)
{
    return snapshot->has_credentials || sc_json_bool(snapshot->log, "_signedIn");
}

static int fitness(const Indexed *indexed, const ScEntryKey *key)
{
    return 8 * (indexed->key.exact == key->exact) + 4 * indexed->is_whole +
           2 * (indexed->key.variant == key->variant) + indexed->is_success;
}

static const Indexed *find(const GArray *index, ScEntryKey key)
{
    guint at = 0;
    if (!g_array_binary_search((GArray *)index, &(Indexed){.key = key}, by_loose_key, &at))
        return NULL;
    while (at > 0 && g_array_index(index, Indexed, at - 1).key.loose == key.loose)
        at--;
    const Indexed *best = &g_array_index(index, Indexed, at);
    for (; at < index->len && g_array_index(index, Indexed, at).key.loose == key.loose; at++) {
        if (fitness(&g_array_index(index, Indexed, at), &key) > fitness(best, &key))
            best = &g_array_index(index, Indexed, at);
    }
    return best;
}

bool sc_snapshot_has(const ScSnapshot *snapshot, const char *url)
{
    g_autoptr(cJSON) request = sc_entry_new("GET", url, NULL, NULL);
    return find(snapshot->index, sc_entry_key(request)) != NULL;
}

/* Playwright may save each body beside the HAR file. No other file may be named: a played page could show it.
 */
static GBytes *read_attached(const ScSnapshot *snapshot, const char *name)
{
    g_autofree char *folder = g_path_get_dirname(snapshot->path);
    g_autofree char *path = g_build_filename(folder, name, NULL);
    GStatBuf status;
    char *bytes = NULL;
    gsize length = 0;
    bool is_read =
        g_utf8_validate(name, -1, NULL) && sc_text_matches(name, "^(\\w[\\w-]*/)?[0-9a-f]{40}(\\.\\w+)?$") &&
        g_lstat(path, &status) == 0 && S_ISREG(status.st_mode) &&
        (size_t)status.st_size <= SC_MAX_RECORDED_BYTES && g_file_get_contents(path, &bytes, &length, NULL);
    return is_read ? g_bytes_new_take(bytes, length) : NULL;
}

/* Other tools store text decoded, so it is UTF-8 whatever the page says. We store the bytes. */
static void declare_utf8(cJSON *headers)
{
    SC_JSON_EACH (header, headers) {
        const char *value = sc_json_string(header, "value");
        g_autofree char *type = g_strdup_printf("%.*s; charset=utf-8", (int)strcspn(value, ";"), value);
        if (sc_text_matches(sc_json_string(header, "name"), "^content-type$") &&
            !sc_text_matches(value, "utf-?8|json"))
            cJSON_ReplaceItemInObject(header, "value", sc_json_text(type));
    }
}

static GBytes *read_body(const ScSnapshot *snapshot, const cJSON *content, cJSON *headers)
{
    if (sc_json_string(content, "_file") != NULL)
        return read_attached(snapshot, sc_json_string(content, "_file"));
    const char *text = sc_json_string(content, sc_json_get(content, "_start") != NULL ? "_start" : "text");
    gsize length = text != NULL ? strlen(text) : 0;
    if (length > 0 && sc_text_equal(sc_json_string(content, "encoding"), "base64")) {
        guchar *bytes = g_base64_decode(text, &length);
        return g_bytes_new_take(bytes, length);
    }
    bool is_ours = sc_text_equal(sc_json_string(sc_json_get(snapshot->log, "creator"), "name"), "sitecheck");
    if (length > 0 && !is_ours && !g_str_is_ascii(text))
        declare_utf8(headers);
    return g_bytes_new(text, length);
}

ScPlayed *sc_snapshot_play(const ScSnapshot *snapshot, const cJSON *request)
{
    const Indexed *found = find(snapshot->index, sc_entry_key(request));
    g_autoptr(cJSON) entry = found != NULL ? sc_har_read_entry(snapshot->file, found->place) : NULL;
    if (entry == NULL)
        return NULL;
    int status = sc_entry_status(entry);
    g_autoptr(ScPlayed) played = g_new(ScPlayed, 1);
    /* With a 304, DevTools saves what the browser had in its cache. */
    *played = (ScPlayed){status == 304 ? 200 : MAX(status, 0),
                         sc_header_list_for_decoded(sc_entry_headers(entry)), .is_partial = !found->is_whole,
                         .messages = cJSON_DetachItemFromObject(entry, "_webSocketMessages")};
    const char *type = sc_json_string(sc_entry_content(entry), "mimeType");
    if (status == 304 && type != NULL && !sc_header_list_matches(played->headers, "Content-Type", "."))
        sc_header_list_add(played->headers, "Content-Type", type);
    played->body = read_body(snapshot, sc_entry_content(entry), played->headers);
    return played->body != NULL ? g_steal_pointer(&played) : NULL;
}

void sc_played_free(ScPlayed *played)
{
    if (played == NULL)
        return;
    cJSON_Delete(played->headers);
    cJSON_Delete(played->messages);
    g_clear_pointer(&played->body, g_bytes_unref);
    g_free(played);
}
