#include "sitemap/registry.h"

#include "model/error.h"
#include "model/stored/json_outline.h"
#include "model/text.h"
#include "sitemap/date.h"
#include "sitemap/write.h"

#include <string.h>

#define JSON_SPACE " \t\r\n"
#define QUOTED_CHARS 80
/* At least one {field}, and no stray brace. */
#define TEMPLATE "^([^{}]*\\{[^{}]+\\})+[^{}]*$"

typedef struct {
    const ScUrl *root;
    ScListing *listing;
    GPtrArray *warnings;
    unsigned warning_count;

    const char *path;
    const char *template; /* Or NULL. */
    const char *text;
    const char *position; /* Of the line or item being read. */
} Reader;

G_GNUC_PRINTF(3, 4) static bool fail(const Reader *reader, GError **error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *cause = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return sc_input_fail(error, "%s:%u: %s", reader->path, sc_text_line_at(reader->text, reader->position),
                         cause);
}

static bool is_whole_address(const char *text)
{
    return *text == '/' || sc_url_text_is_absolute(text);
}

/* Without its slash, only what can be nothing else is a path: not a title, a quotation or a host name. */
static bool is_address(const Reader *reader, const char *text)
{
    if (strchr(text, '\t') != NULL)
        return false;
    if (is_whole_address(text))
        return true;
    g_autofree char *first = g_ascii_strdown(text, (gssize)strcspn(text, "/"));
    bool is_host =
        g_str_has_prefix(first, "www.") || g_str_equal(first, sc_host_without_www(reader->root->host));
    bool is_heading = strchr(text, '/') == NULL &&
                      g_strv_contains((const char *[]){"url", "urls", "path", "paths", "loc", NULL}, first);
    return *text != '\0' && strpbrk(text, " \"',;<>") == NULL && strchr(first, ':') == NULL && !is_host &&
           !is_heading;
}

static bool add_url(Reader *reader, const char *written, const char *lastmod, GError **error)
{
    g_autofree char *text = sc_text_trim(written, strlen(written));
    /* Joining "/" and "/about" gives a path, not the host "about". */
    const char *reference = text + (g_str_has_prefix(text, "//") && strchr(text, '.') == NULL);
    g_autoptr(ScUrl) loose = is_address(reader, text) ? sc_url_resolve(reader->root, reference) : NULL;
    if (loose == NULL) {
        g_autofree char *quoted = sc_text_clip(text, QUOTED_CHARS);
        return fail(reader, error, "\"%s\" is not one path or http(s) URL; write it like /about", quoted);
    }
    g_autofree char *href = sc_write_strict_url(loose->href);
    g_autoptr(ScUrl) strict = g_str_equal(href, loose->href) ? g_steal_pointer(&loose) : sc_url_parse(href);
    sc_listing_offer(reader->listing, &(ScCandidate){.url = strict, .entry = {.lastmod = lastmod}});
    return true;
}

/* The first of the NULL-terminated `names` that the item has a value for, in any letter case. */
static const cJSON *first_of(const cJSON *item, const char *const *names)
{
    for (; cJSON_IsObject(item) && *names != NULL; names++) {
        const cJSON *value = cJSON_GetObjectItem(item, *names);
        if (value != NULL && !cJSON_IsNull(value) &&
            !(cJSON_IsString(value) && sc_text_is_blank(value->valuestring)))
            return value;
    }
    return NULL;
}

static char *read_date(Reader *reader, const cJSON *item)
{
    const cJSON *value = first_of(item, (const char *[]){"lastmod", "updated", "date", NULL});
    g_autofree char *text =
        cJSON_IsString(value) ? sc_text_trim(value->valuestring, strlen(value->valuestring)) : NULL;
    char *date = sc_date_from_user(text);
    if (date != NULL || value == NULL || ++reader->warning_count > SC_MAX_REGISTRY_WARNINGS)
        return date;
    g_autofree char *printed = cJSON_PrintUnformatted(value);
    g_autofree char *quoted = sc_text_clip(printed, QUOTED_CHARS);
    g_ptr_array_add(
        reader->warnings,
        g_strdup_printf(
            "%s:%u: the date %s is ambiguous or invalid, so its URL has no lastmod; write YYYY-MM-DD",
            reader->path, sc_text_line_at(reader->text, reader->position), quoted));
    return NULL;
}

/* Exports from spreadsheets and databases spell true as "TRUE", "yes" or 1. */
static bool is_draft(const cJSON *item)
{
    const cJSON *value = first_of(item, (const char *[]){"draft", NULL});
    return cJSON_IsTrue(value) || (cJSON_IsNumber(value) && value->valueint != 0) ||
           sc_text_matches(cJSON_GetStringValue(value), "^\\s*(true|yes|1)\\s*$");
}

/* JSON writers differ in letter case, so a key that differs only in that will do. */
static const cJSON *field_of(const cJSON *item, const char *name)
{
    const cJSON *exact = sc_json_get(item, name);
    return exact != NULL ? exact : cJSON_IsObject(item) ? cJSON_GetObjectItem(item, name) : item;
}

static char *text_of(const cJSON *value)
{
    if (cJSON_IsNumber(value))
        return g_strdup_printf("%.16g", value->valuedouble);
    const char *text = cJSON_GetStringValue(value);
    return sc_text_is_blank(text) ? NULL : g_strstrip(g_strdup(text));
}

/* In a value, "?" and "#" are data: the slug "c#" must not start a fragment. Escapes stay as they are. */
static void append_value(GString *filled, const char *value)
{
    bool in_query = strchr(filled->str, '?') != NULL;
    if (g_str_has_suffix(filled->str, "/"))
        value += strspn(value, "/");
    g_string_append_uri_escaped(filled, value, in_query ? "!$'()*,;:@/%" : "!$&'()*+,;=:@/%", false);
}

/* `item` is an object, or a string that fills every field. Returns NULL if the item has no text or number for
 * a field, and puts that field's name in `missing`. */
static char *fill_template(const char *template, const cJSON *item, char **missing)
{
    g_autoptr(GString) filled = g_string_new(NULL);
    for (const char *at = template; *at != '\0'; at++) {
        if (*at != '{') {
            g_string_append_c(filled, *at);
            continue;
        }
        g_autofree char *name = g_strndup(at + 1, strcspn(at + 1, "}"));
        g_autofree char *value = text_of(field_of(item, name));
        if (value == NULL) {
            *missing = g_steal_pointer(&name);
            return NULL;
        }
        append_value(filled, value);
        at += strlen(name) + 1;
    }
    return g_strdup(filled->str);
}

static bool read_item(Reader *reader, const cJSON *item, GError **error)
{
    if (!cJSON_IsString(item) && !cJSON_IsObject(item))
        return fail(reader, error, "each item must be a path in quotes, or an object");
    if (is_draft(item))
        return true;
    const char *own = cJSON_GetStringValue(
        cJSON_IsString(item) ? item : first_of(item, (const char *[]){"loc", "url", "path", NULL}));
    bool fills = reader->template != NULL && !(cJSON_IsString(item) && is_whole_address(own));
    g_autofree char *missing = NULL;
    g_autofree char *filled = fills ? fill_template(reader->template, item, &missing) : NULL;
    if (filled == NULL && own == NULL && missing != NULL)
        return fail(reader, error, "this item has no \"%s\" for the template %s", missing, reader->template);
    if (filled == NULL && own == NULL)
        return fail(
            reader, error,
            "this item has no \"loc\", \"url\" or \"path\"; add one, or a template as in %s=/blog/{slug}",
            reader->path);
    g_autofree char *lastmod = read_date(reader, item);
    return add_url(reader, filled != NULL ? filled : own, lastmod, error);
}

static bool read_lines(Reader *reader, GError **error)
{
    while (*reader->position != '\0') {
        size_t length = strcspn(reader->position, "\r\n");
        g_autofree char *line = sc_text_list_entry(reader->position, length);
        if (*line != '\0' && !read_item(reader, &(cJSON){.type = cJSON_String, .valuestring = line}, error))
            return false;
        reader->position += length + (reader->position[length] != '\0');
    }
    return true;
}

/* Items are parsed one by one, so that each has a line number and a long array needs no tree. */
static bool read_array(Reader *reader, GError **error)
{
    reader->position += strspn(reader->text, JSON_SPACE);
    if (*reader->position != '[')
        return fail(reader, error,
                    "a JSON registry must be an array with nothing before it, such as [\"/\", \"/about\"]");
    g_auto(ScJsonOutline) outline = {.text = reader->text, .path = reader->path};
    if (!sc_json_outline_parse(&outline, (const char *[]){NULL}, error))
        return false;
    for (const char *const *start = sc_json_outline_entries(&outline, outline.root); *start != NULL;
         start++) {
        reader->position = *start;
        g_autoptr(cJSON) item = sc_json_outline_read(&outline, *start, error);
        if (item == NULL || !read_item(reader, item, error))
            return false;
    }
    return true;
}

/* A file's name may hold "=" too, so the longest name that exists wins. */
static size_t length_of_file_name(const char *registry)
{
    for (size_t length = strlen(registry); length > 0; length--) {
        g_autofree char *name = g_strndup(registry, length);
        if ((registry[length] == '=' || registry[length] == '\0') && g_file_test(name, G_FILE_TEST_EXISTS))
            return length;
    }
    return strcspn(registry, "=");
}

static bool read_registry(Reader *reader, const char *registry, GError **error)
{
    g_autofree char *path = g_strndup(registry, length_of_file_name(registry));
    g_autofree char *text = sc_text_read_file(path, error);
    if (text == NULL)
        return false;
    reader->path = path;
    reader->template = registry[strlen(path)] == '=' ? registry + strlen(path) + 1 : NULL;
    reader->position = reader->text = text;
    if (reader->template != NULL && !sc_text_matches(reader->template, TEMPLATE))
        return sc_input_fail(error,
                             "--registry %s: the template needs a field in braces, as in %s=/blog/{slug}",
                             registry, path);
    char first = text[strspn(text, JSON_SPACE)];
    bool is_json = first == '[' || first == '{' || sc_text_matches(path, "\\.json$");
    return is_json ? read_array(reader, error) : read_lines(reader, error);
}

GPtrArray *sc_registries_read(char *const *registries, const ScUrl *base_url, ScListing *listing,
                              GError **error)
{
    g_autoptr(ScUrl) root = sc_url_resolve(base_url, "/");
    g_autoptr(GPtrArray) warnings = g_ptr_array_new_with_free_func(g_free);
    Reader reader = {.root = root, .listing = listing, .warnings = warnings};
    for (char *const *registry = registries; *registry != NULL; registry++) {
        if (!read_registry(&reader, *registry, error))
            return NULL;
    }
    if (sc_listing_counts(listing)->is_full) {
        sc_input_fail(error, "the registries hold more than the limit of %d URLs", SC_MAX_LISTED_URLS);
        return NULL;
    }
    if (reader.warning_count > warnings->len)
        g_ptr_array_add(warnings, g_strdup_printf("%u more dates were not understood",
                                                  reader.warning_count - warnings->len));
    return g_steal_pointer(&warnings);
}
