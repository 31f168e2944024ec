#include "cli/commands/url_list.h"

#include "cli/commands/url_table.h"
#include "cli/options/input.h"
#include "model/text.h"

#include <string.h>

/* Both tell a line from a spreadsheet or a document from a page's address, which would be checked and be a
 * 404. */
#define COLUMN_HEADING "^(urls?|paths?|pages?|links?|address(es)?|loc)$"
#define NOT_A_RELATIVE_PATH "^[^\\w%.]|[\\s,;\"<>]"
/* "shop.example/a" and "localhost:3000", but not "about.html" or "v1.2/intro". */
#define STARTS_WITH_HOST \
    "^(localhost|([\\w-]+\\.)+(?!(html?|php|aspx?|pdf|md)([/?#]|$))[a-z]{2,}|\\d+(\\.\\d+){3})(:\\d+)?([/" \
    "?#]|$)"

static bool has_columns(const char *text)
{
    return strchr(text, '\t') != NULL || strstr(text, " /") != NULL || strstr(text, " http") != NULL ||
           g_str_has_suffix(text, ",") || g_str_has_suffix(text, ";");
}

static ScUrl *parse_entry(const char *text, const ScUrl *start)
{
    if (*text == '/' || sc_url_text_is_absolute(text))
        return sc_url_resolve(start, text);
    if (*text == '\0' || sc_text_matches(text, NOT_A_RELATIVE_PATH) || sc_text_matches(text, COLUMN_HEADING))
        return NULL;
    return sc_text_matches(text, STARTS_WITH_HOST) ? sc_url_from_user(text, NULL)
                                                   : sc_url_resolve(start, text);
}

/* The error names no place. It does not repeat the entry either, which may hold a token. */
static bool add_entry(GPtrArray *urls, const char *text, const ScUrl *start, GError **error)
{
    if (urls->len == SC_MAX_LISTED_URLS)
        return sc_input_fail(error, "more than %d URLs; split the list", SC_MAX_LISTED_URLS);
    if (has_columns(text))
        return sc_input_fail(
            error,
            "more than one value; keep one URL or path a line, or add a header that calls their column URL");
    ScUrl *url = parse_entry(text, start);
    if (url == NULL)
        return sc_input_fail(
            error, "not an http(s) URL or a path; start a path with /, and a heading or comment with #");
    g_ptr_array_add(urls, url);
    return true;
}

static bool read_lines(GPtrArray *urls, const ScJsonFile *file, const ScUrl *start, GError **error)
{
    ScUrlTable table = sc_url_table_open(file->text);
    for (;;) {
        const char *row = NULL;
        g_autofree char *entry = sc_url_table_next(&table, &row);
        if (entry == NULL)
            return true;
        if (!add_entry(urls, entry, start, error)) {
            g_prefix_error(error, "%s:%u: ", file->path, sc_text_line_at(file->text, row));
            return false;
        }
    }
}

static bool read_json(GPtrArray *urls, ScJsonFile *file, const ScUrl *start, GError **error)
{
    if (!sc_json_file_parse(file, error))
        return false;
    const cJSON *list = cJSON_IsArray(file->root) ? file->root : sc_json_get(file->root, "urls");
    if (!cJSON_IsArray(list))
        return sc_json_file_fail(
            file, file->root, error,
            "no \"urls\" array; give the file that `sitecheck sitemap` writes, or an array of URLs");
    for (const cJSON *item = list->child; item != NULL; item = item->next) {
        const char *text = cJSON_IsString(item) ? item->valuestring : sc_json_string(item, "url");
        if (text == NULL)
            return sc_json_file_fail(file, item, error,
                                     "an entry must be a string, or an object with \"url\"");
        g_autofree char *entry = g_strstrip(g_strdup(text));
        g_autoptr(GError) cause = NULL;
        if (!add_entry(urls, entry, start, &cause))
            return sc_json_file_fail(file, item, error, "%s", cause->message);
    }
    return true;
}

GPtrArray *sc_url_list_parse(const char *text, const char *path, const ScUrl *start, GError **error)
{
    g_auto(ScJsonFile) file = {.path = path, .text = g_strdup(text)};
    g_autoptr(GPtrArray) urls = g_ptr_array_new_with_free_func((GDestroyNotify)sc_url_free);
    char first = file.text[strspn(file.text, " \t\r\n")];
    bool read = first == '[' || first == '{' ? read_json(urls, &file, start, error)
                                             : read_lines(urls, &file, start, error);
    if (!read || (urls->len == 0 &&
                  !sc_input_fail(error, "%s:1: the list holds no URL; add one URL or path a line", path)))
        return NULL;
    return g_steal_pointer(&urls);
}

GPtrArray *sc_url_list_read(const char *path, const ScUrl *start, GError **error)
{
    g_autofree char *text = sc_text_read_file(path, error);
    return text != NULL ? sc_url_list_parse(text, path, start, error) : NULL;
}
