#include "cli/options/json_file.h"

#include "model/text.h"

#include <string.h>

bool sc_json_file_parse(ScJsonFile *file, GError **error)
{
    file->root = sc_json_parse(file->text, file->path, error);
    return file->root != NULL;
}

void sc_json_file_clear(ScJsonFile *file)
{
    g_clear_pointer(&file->text, g_free);
    g_clear_pointer(&file->root, cJSON_Delete);
}

/* To cJSON, every control character is white space. */
static const char *skip_any(const char *at, const char *punctuation)
{
    while (*at != '\0' && ((guchar)*at <= ' ' || strchr(punctuation, *at) != NULL))
        at++;
    return at;
}

static const char *skip_scalar(const char *at)
{
    if (*at != '"')
        return at + strcspn(at, ",]}");
    for (at++; *at != '"' && *at != '\0'; at++)
        at += *at == '\\' && at[1] != '\0';
    return at + (*at != '\0');
}

/* cJSON keeps no positions, so this walks the tree and its text together, until `*at` is at `wanted`. */
static bool advance_to(const cJSON *item, const cJSON *wanted, const char **at)
{
    *at = skip_any(*at, ",]}");
    if (item == wanted)
        return true;
    if (item->string != NULL)
        *at = skip_any(skip_scalar(*at), ":");
    *at = cJSON_IsArray(item) || cJSON_IsObject(item) ? *at + (**at != '\0') : skip_scalar(*at);
    for (const cJSON *child = item->child; child != NULL; child = child->next) {
        if (advance_to(child, wanted, at))
            return true;
    }
    return false;
}

char *sc_json_file_locate(const ScJsonFile *file, const cJSON *item)
{
    const char *at = file->text;
    advance_to(file->root, item, &at);
    return g_strdup_printf("%s:%u", file->path, sc_text_line_at(file->text, at));
}

bool sc_json_file_fail(const ScJsonFile *file, const cJSON *item, GError **error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *cause = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *place = sc_json_file_locate(file, item);
    return sc_input_fail(error, "%s: %s", place, cause);
}

bool sc_json_file_check_once(const ScJsonFile *file, const cJSON *parent, const cJSON *item, GError **error)
{
    return sc_json_get(parent, item->string) == item ||
           sc_json_file_fail(file, item, error, "\"%s\" is given twice; keep one", item->string);
}
