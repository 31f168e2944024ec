#include "model/stored/json_outline.h"

#include <string.h>
#include <yajl/yajl_parse.h>

#define BLOCK_BYTES 16384

typedef struct {
    ScJsonOutline *outline;
    const char *const *names;
    yajl_handle parser;
    const char *block;    /* What the parser is reading. */
    const char *previous; /* The end of the token before this one. */
    GString *rest;        /* The text, with the index of its first entry as each long array's content. */
    int depth;
    int array_depth; /* Of the entries of the long array that is open, or 0. */
    bool expects_long;
} Scan;

/* `step` is 1 for a token that opens an array or object, and -1 for one that closes it. */
static int on_token(Scan *scan, int step)
{
    const char *end =
        MIN(scan->block + yajl_get_bytes_consumed(scan->parser), scan->outline->text + scan->outline->length);
    const char *start = scan->previous;
    while (start < end && ((guchar)*start <= ' ' || *start == ','))
        start++;
    if (scan->array_depth == 0) {
        g_string_append_len(scan->rest, scan->previous, end - scan->previous);
    } else if (scan->depth == scan->array_depth && step >= 0) {
        g_ptr_array_add(scan->outline->entries, (gpointer)start);
    } else if (scan->depth == scan->array_depth) {
        g_ptr_array_add(scan->outline->entries, NULL);
        g_string_append_c(scan->rest, ']');
        scan->array_depth = 0;
    }
    scan->depth += step;
    if (scan->expects_long && step > 0 && end[-1] == '[') {
        g_string_append_printf(scan->rest, "%u", scan->outline->entries->len);
        scan->array_depth = scan->depth;
    }
    scan->expects_long = false;
    scan->previous = end;
    return true;
}

static int on_open(void *scan)
{
    return on_token(scan, 1);
}

static int on_close(void *scan)
{
    return on_token(scan, -1);
}

static int on_null(void *scan)
{
    return on_token(scan, 0);
}

static int on_boolean(void *scan, G_GNUC_UNUSED int value)
{
    return on_token(scan, 0);
}

static int on_number(void *scan, G_GNUC_UNUSED const char *text, G_GNUC_UNUSED size_t length)
{
    return on_token(scan, 0);
}

static int on_string(void *scan, G_GNUC_UNUSED const guchar *text, G_GNUC_UNUSED size_t length)
{
    return on_token(scan, 0);
}

static int on_key(void *data, const guchar *text, size_t length)
{
    Scan *scan = data;
    g_autofree char *name =
        scan->array_depth == 0 && scan->depth <= 2 ? g_strndup((const char *)text, length) : NULL;
    on_token(scan, 0);
    scan->expects_long = name != NULL && g_strv_contains(scan->names, name);
    return true;
}

/* Returns where the text stops being JSON, or NULL. */
static const char *find_fault(Scan *scan)
{
    while (*scan->block != '\0') {
        /* To cJSON, which reads all other files, a control character is white space or text. */
        guchar block[BLOCK_BYTES];
        size_t length = strnlen(scan->block, sizeof block);
        for (size_t i = 0; i < length; i++)
            block[i] = MAX((guchar)scan->block[i], ' ');
        if (yajl_parse(scan->parser, block, length) != yajl_status_ok)
            return scan->block + yajl_get_bytes_consumed(scan->parser);
        scan->block += length;
    }
    return yajl_complete_parse(scan->parser) != yajl_status_ok ? scan->block : NULL;
}

bool sc_json_outline_parse(ScJsonOutline *outline, const char *const *names, GError **error)
{
    static const yajl_callbacks callbacks = {on_null, on_boolean, NULL,     NULL,    on_number, on_string,
                                             on_open, on_key,     on_close, on_open, on_close};
    g_autoptr(GString) rest = g_string_new(NULL);
    outline->length = strlen(outline->text);
    outline->entries = g_ptr_array_new();
    Scan scan = {outline, names, NULL, outline->text, outline->text, rest, .expects_long = true};
    scan.parser = yajl_alloc(&callbacks, NULL, &scan);
    const char *fault = find_fault(&scan);
    yajl_free(scan.parser);
    if (fault != NULL)
        return sc_json_fail_syntax(outline->text, fault, outline->path, error);
    outline->root = cJSON_Parse(rest->str);
    /* What only cJSON refuses, such as half a surrogate pair, gets its line from the whole text. */
    if (outline->root == NULL)
        cJSON_Delete(sc_json_parse(outline->text, outline->path, error));
    return outline->root != NULL;
}

void sc_json_outline_clear(ScJsonOutline *outline)
{
    g_clear_pointer(&outline->root, cJSON_Delete);
    g_clear_pointer(&outline->entries, g_ptr_array_unref);
}

const char *const *sc_json_outline_entries(const ScJsonOutline *outline, const cJSON *array)
{
    static const char *const none[] = {NULL};
    return array != NULL ? (const char *const *)outline->entries->pdata + array->child->valueint : none;
}

cJSON *sc_json_outline_read(const ScJsonOutline *outline, const char *start, GError **error)
{
    const char *end = start;
    cJSON *entry =
        cJSON_ParseWithLengthOpts(start, outline->length - (size_t)(start - outline->text), &end, false);
    if (entry == NULL)
        sc_json_fail_syntax(outline->text, end, outline->path, error);
    return entry;
}
