#include "model/snapshot/har_reader.h"

#include "model/error.h"
#include "model/text.h"

#include <errno.h>
#include <string.h>

#define BLOCK_BYTES 65536
/* As base64, or with escapes. */
#define MAX_ENTRY_BYTES (SC_MAX_RECORDED_BYTES * 3 / 2)
/* Inside the file's object, its log and the array. */
#define ENTRY_DEPTH 3
/* cJSON refuses half a surrogate pair, which browsers write. The first two branches pass over what is right.
 */
#define LONE_SURROGATE "(?:\\\\\\\\|\\\\ud[89ab]..\\\\ud[c-f]..)(*SKIP)(*FAIL)|\\\\ud[89a-f].."

typedef struct {
    const char *path;
    ScEntryFunc *on_entry;
    void *data;
    GString *rest;  /* All but the entries. */
    GString *entry; /* The one that is open, up to its limit. */
    gint64 offset;  /* Of the next byte. */
    gint64 entry_offset;
    unsigned entries;
    int depth;
    bool in_string, is_escaped, in_entries;
} Reading;

static cJSON *parse(const GString *text)
{
    cJSON *json = cJSON_ParseWithLengthOpts(text->str, text->len + 1, NULL, true);
    if (json != NULL || !g_utf8_validate_len(text->str, text->len, NULL))
        return json;
    g_autofree char *mended =
        g_regex_replace_literal(sc_text_regex(LONE_SURROGATE), text->str, -1, 0, "\\ufffd", 0, NULL);
    return mended != NULL ? cJSON_ParseWithOpts(mended, NULL, true) : NULL;
}

static bool is_entry(const cJSON *entry)
{
    const char *url = sc_entry_url(entry);
    return url != NULL && g_utf8_validate(url, -1, NULL) &&
           sc_json_string(sc_json_get(entry, "request"), "method") != NULL;
}

static bool end_entry(Reading *reading, GError **error)
{
    gint64 length = reading->offset - reading->entry_offset;
    reading->entries++;
    if ((size_t)length > MAX_ENTRY_BYTES)
        return true;
    g_autoptr(cJSON) entry = parse(reading->entry);
    if (!is_entry(entry))
        return sc_input_fail(error, "%s: entry %u %s; record it again", reading->path, reading->entries,
                             entry == NULL ? "is " SC_JSON_INVALID
                                           : "has no request with a method and a URL");
    reading->on_entry(entry, (ScEntryPlace){(guint32)reading->entry_offset, (guint32)length}, reading->data);
    return true;
}

static bool ends_with_key(const GString *text, const char *key)
{
    size_t end = text->len;
    while (end > 0 && strchr(" \t\r\n:", text->str[end - 1]) != NULL)
        end--;
    return end >= strlen(key) && strncmp(text->str + end - strlen(key), key, strlen(key)) == 0;
}

static void keep(Reading *reading, const char *bytes, size_t length)
{
    GString *text = !reading->in_entries ? reading->rest : reading->entry;
    if (text->len <= MAX_ENTRY_BYTES)
        g_string_append_len(text, bytes, (gssize)length);
    reading->offset += (gint64)length;
}

/* Takes the bytes up to the next that matters, and returns how many those were. */
static size_t take_string(Reading *reading, const char *bytes, size_t length)
{
    size_t taken = 0;
    while (taken < length && reading->in_string) {
        char byte = bytes[taken++];
        reading->in_string = reading->is_escaped || byte != '"';
        reading->is_escaped = !reading->is_escaped && byte == '\\';
    }
    keep(reading, bytes, taken);
    return taken;
}

static bool take_byte(Reading *reading, char byte, GError **error)
{
    bool is_between = reading->in_entries && reading->depth == ENTRY_DEPTH;
    if (is_between && byte == '{') {
        g_string_truncate(reading->entry, 0);
        reading->entry_offset = reading->offset;
    } else if (is_between && byte == ']') {
        reading->in_entries = false;
    } else if (is_between && byte != ',' && !g_ascii_isspace(byte)) {
        return sc_input_fail(error, "%s: entry %u is " SC_JSON_INVALID "; record it again", reading->path,
                             reading->entries + 1);
    }
    bool opens_entries =
        byte == '[' && reading->depth == ENTRY_DEPTH - 1 && ends_with_key(reading->rest, "\"entries\"");
    keep(reading, &byte, 1);
    reading->in_entries |= opens_entries;
    reading->in_string = byte == '"';
    reading->depth += (byte == '{' || byte == '[') - (byte == '}' || byte == ']');
    bool ends_entry = reading->in_entries && !is_between && !opens_entries && reading->depth == ENTRY_DEPTH;
    return !ends_entry || end_entry(reading, error);
}

/* Why a file that starts so is no HAR file, or NULL. */
static const char *wrong_start(const char *start)
{
    if (g_str_has_prefix(start, "PK") || g_str_has_prefix(start, "\x1f\x8b"))
        return "is compressed; unpack it, and give the .har file";
    if (g_str_has_prefix(start, "\xff\xfe") || g_str_has_prefix(start, "\xfe\xff"))
        return "is UTF-16; save it as UTF-8";
    if (g_str_has_prefix(start, "version https://git-lfs"))
        return "is only a pointer of Git LFS; run `git lfs pull`";
    return NULL;
}

static bool take_file(Reading *reading, FILE *file, GError **error)
{
    g_autofree char *block = g_malloc0(BLOCK_BYTES + 1);
    while (!feof(file)) {
        size_t length = fread(block, 1, BLOCK_BYTES, file);
        if (ferror(file))
            return sc_input_fail(error, "cannot read %s: %s", reading->path, g_strerror(errno));
        if (reading->offset == 0 && wrong_start(block) != NULL)
            return sc_input_fail(error, "%s %s", reading->path, wrong_start(block));
        for (size_t at = 0; at < length;) {
            if (reading->in_string)
                at += take_string(reading, block + at, length - at);
            else if (!take_byte(reading, block[at++], error))
                return false;
        }
        if (reading->rest->len > MAX_ENTRY_BYTES)
            return sc_input_fail(error, "%s is no HAR file: it has no \"entries\" near its start",
                                 reading->path);
    }
    return true;
}

cJSON *sc_har_read(FILE *file, const char *path, ScEntryFunc *on_entry, void *data, GError **error)
{
    g_autoptr(GString) rest = g_string_new(NULL);
    g_autoptr(GString) entry = g_string_new(NULL);
    Reading reading = {path, on_entry, data, rest, .entry = entry};
    if (!take_file(&reading, file, error))
        return NULL;
    g_autoptr(cJSON) root = parse(rest);
    if (reading.offset == 0)
        sc_input_fail(error, "%s is empty; record it again", path);
    else if (reading.in_entries)
        sc_input_fail(error, "%s is cut off after %u entries; record or copy it again", path,
                      reading.entries);
    else if (root == NULL)
        sc_input_fail(error, "%s is " SC_JSON_INVALID ", so it is no HAR file", path);
    else if (!cJSON_IsArray(sc_json_get(sc_json_get(root, "log"), "entries")))
        sc_input_fail(error, "%s is no HAR file: it has no \"log\" with \"entries\"", path);
    else
        return cJSON_DetachItemFromObjectCaseSensitive(root, "log");
    return NULL;
}

cJSON *sc_har_read_entry(FILE *file, ScEntryPlace place)
{
    g_autoptr(GString) text = g_string_set_size(g_string_new(NULL), place.length);
    if (fseeko(file, place.offset, SEEK_SET) != 0 || fread(text->str, 1, place.length, file) != place.length)
        return NULL;
    g_autoptr(cJSON) entry = parse(text);
    return is_entry(entry) ? g_steal_pointer(&entry) : NULL;
}
