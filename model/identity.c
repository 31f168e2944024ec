#include "model/identity.h"

#include "model/pairing/generated.h"
#include "model/text.h"

#include <string.h>

#define SEPARATORS "/?&=#"

#define TRACKING \
    "^((utm|mtm|pk|mc|hsa)_\\w+|(g|fb|d|ms|tt|tw|y)clid|[gw]braid|gad_\\w+|srsltid|igshid|li_fat_id|" \
    "mkt_tok|_g[al]|_hs(enc|mi)|ref(_src)?)(=|$)"
/* Java's path parameter, and ASP.NET's path segment. */
#define SESSION ";(jsessionid|phpsessid|sessionid)=[^/;?#&]*|/\\(S\\([a-z0-9]{24}\\)\\)(?=/)"
/* Of a path or a hash route. */
#define OPTIONAL_ENDING "/*((/index)?\\.html?)?(?=#|\\z)"

const char *sc_url_route(const ScUrl *url)
{
    const char *fragment = url->fragment;
    return fragment != NULL && (*fragment == '/' || *fragment == '!') ? fragment : NULL;
}

/* Servers that cannot tell whether cookies work put the visitor's session in every link. */
static char *without_session(const char *text, size_t length)
{
    g_autofree char *part = g_strndup(text, length);
    if (strpbrk(part, ";(") == NULL)
        return g_steal_pointer(&part);
    return g_regex_replace_literal(sc_text_regex(SESSION), part, -1, 0, "", 0, NULL);
}

char *sc_url_page_href(const ScUrl *url)
{
    return without_session(url->href,
                           sc_url_route(url) != NULL ? strlen(url->href) : strcspn(url->href, "#"));
}

static void append_normalized(GString *key, const char *separator, const char *text, size_t length)
{
    g_autofree char *part = without_session(text, length);
    g_autofree char *normal = sc_url_normalize_escapes(part);
    g_string_append(key, separator);
    g_string_append(key, normal);
}

char *sc_url_key(const ScUrl *url, bool keep_query)
{
    GString *key = g_string_new(url->origin);
    append_normalized(key, "", url->path, strlen(url->path));
    if (keep_query && url->query != NULL && *url->query != '\0')
        append_normalized(key, "?", url->query, strlen(url->query));

    const char *route = sc_url_route(url);
    /* A second hash sign starts an anchor within the route. */
    size_t length = route != NULL ? strcspn(route, keep_query ? "#" : "?#") : 0;
    bool is_root = length <= 1 || (length == 2 && g_str_has_prefix(route, "!/"));
    if (!is_root)
        append_normalized(key, "#", route, length);
    return g_string_free(key, FALSE);
}

char *sc_url_text_key(const char *href, bool keep_query)
{
    g_autoptr(ScUrl) url = sc_url_parse(href);
    return url != NULL ? sc_url_key(url, keep_query) : g_strdup(href);
}

char *sc_url_plain_path(const ScUrl *url)
{
    g_autofree char *key = sc_url_key(url, false);
    g_autofree char *decoded = sc_url_decode(key + strlen(url->origin));
    g_autofree char *folded = g_utf8_casefold(decoded, -1);
    return g_regex_replace_literal(sc_text_regex(OPTIONAL_ENDING), folded, -1, 0, "", 0, NULL);
}

/* The length of the id at the start of `part`, which an extension may follow; or 0. */
static size_t id_length(const char *part, size_t length)
{
    g_autofree char *word = g_strndup(part, length);
    char *dot = strchr(word, '.');
    if (dot != NULL && dot[1] != '\0' && dot[1 + strspn(dot + 1, G_CSET_a_2_z)] == '\0')
        *dot = '\0';
    return sc_is_record_id(word) ? strlen(word) : 0;
}

char *sc_url_pattern(const ScUrl *url, bool keep_query)
{
    g_autofree char *key = sc_url_key(url, keep_query);
    GString *pattern = g_string_new(NULL);
    for (const char *at = key + strlen(url->origin); *at != '\0';) {
        size_t length = strcspn(at, SEPARATORS);
        size_t id = id_length(at, length);
        g_string_append(pattern, id > 0 ? SC_ID_SEGMENT : "");
        if (id == 0 || length - id != strlen(".html") || !g_str_has_prefix(at + id, ".html"))
            g_string_append_len(pattern, at + id, (gssize)(length - id));
        at += length;
        if (*at != '\0')
            g_string_append_c(pattern, *at++);
    }
    return g_string_free(pattern, FALSE);
}

char *sc_url_record(const ScUrl *url, bool keep_query)
{
    g_autofree char *key = sc_url_key(url, keep_query);
    const char *local = key + strlen(url->origin);
    char *record = NULL;
    for (const char *at = local; *at != '\0'; at += MAX(strcspn(at, SEPARATORS), 1)) {
        size_t id = id_length(at, strcspn(at, SEPARATORS));
        if (id == 0)
            continue;
        const char *start = strspn(at, G_CSET_DIGITS) == id ? local : at;
        g_free(record);
        record = g_strndup(start, (size_t)(at + id - start));
    }
    return record;
}

bool sc_url_similar_paths(const ScUrl *a, const ScUrl *b)
{
    g_autofree char *first = sc_url_plain_path(a);
    g_autofree char *second = sc_url_plain_path(b);
    return g_str_equal(first, second);
}

bool sc_url_similar_origins(const ScUrl *a, const ScUrl *b)
{
    return g_str_equal(sc_host_without_www(a->host), sc_host_without_www(b->host)) &&
           (a->port == b->port || a->secure != b->secure);
}

ScUrl *sc_url_without_tracking(const ScUrl *url)
{
    if (url->query == NULL)
        return sc_url_copy(url);
    g_autoptr(GString) href = g_string_new(url->origin);
    g_string_append(href, url->path);
    g_auto(GStrv) parameters = g_strsplit(url->query, "&", -1);
    char separator = '?';
    for (char **parameter = parameters; *parameter != NULL; parameter++) {
        if (sc_text_matches(*parameter, TRACKING))
            continue;
        g_string_append_printf(href, "%c%s", separator, *parameter);
        separator = '&';
    }
    if (url->fragment != NULL)
        g_string_append_printf(href, "#%s", url->fragment);
    return sc_url_parse(href->str);
}
