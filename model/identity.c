#include "model/identity.h"

#include <string.h>

/* Java's path parameter, and ASP.NET's path segment. */
#define SESSION ";(jsessionid|phpsessid|sessionid)=[^/;?#&]*|/\\(S\\([a-z0-9]{24}\\)\\)(?=/)"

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
    g_autoptr(GRegex) session = g_regex_new(SESSION, G_REGEX_CASELESS, 0, NULL);
    return g_regex_replace_literal(session, part, -1, 0, "", 0, NULL);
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

static char *plain_path(const ScUrl *url)
{
    g_autofree char *key = sc_url_key(url, false);
    g_autofree char *decoded = sc_url_decode(key + strlen(url->origin));
    g_autofree char *folded = g_utf8_casefold(decoded, -1);
    g_autoptr(GRegex) ending = g_regex_new("(/index\\.html?|\\.html?|/+)(?=#|$)", 0, 0, NULL);
    return g_regex_replace_literal(ending, folded, -1, 0, "", 0, NULL);
}

bool sc_url_similar_paths(const ScUrl *a, const ScUrl *b)
{
    g_autofree char *first = plain_path(a);
    g_autofree char *second = plain_path(b);
    return g_str_equal(first, second);
}

bool sc_url_twin_origins(const ScUrl *a, const ScUrl *b)
{
    return g_str_equal(sc_host_without_www(a->host), sc_host_without_www(b->host)) &&
           (a->port == b->port || a->secure != b->secure);
}
