#include "model/http/site.h"

#include "model/each.h"

#include <string.h>

bool sc_site_owns(const ScSite *site, const ScUrl *url)
{
    return sc_url_belongs_to(url, site->start);
}

bool sc_url_belongs_to(const ScUrl *url, const ScUrl *start)
{
    return url != NULL && start != NULL && sc_host_is_within(url->host, sc_host_without_www(start->host));
}

bool sc_site_trusts(const ScSite *site, const ScUrl *url)
{
    const ScUrl *start = site->start;
    return sc_url_same_origin(start, url) ||
           (g_str_equal(start->host, url->host) && start->port == 80 && url->port == 443 && url->secure);
}

/* RFC 6265, 5.1.4: /app covers /app/x, but not /apple. */
static bool path_matches(const char *cookie_path, const char *path)
{
    size_t length = strlen(cookie_path);
    return g_str_has_prefix(path, cookie_path) &&
           (path[length] == '\0' || path[length] == '/' || g_str_has_suffix(cookie_path, "/"));
}

/* A probe stands for a visitor who opens the address itself. */
static bool partition_matches(const ScCookie *cookie, const ScUrl *url)
{
    if (cookie->partition == NULL)
        return true;
    g_autoptr(ScUrl) top = sc_url_parse(cookie->partition);
    return !cookie->in_foreign_frame && top != NULL && sc_host_is_within(url->host, top->host);
}

static bool cookie_applies(const ScCookie *cookie, const ScUrl *url)
{
    const char *domain = cookie->domain;
    bool host_matches = domain == NULL || (*domain == '.' ? sc_host_is_within(url->host, domain + 1)
                                                          : g_str_equal(url->host, domain));
    return host_matches && path_matches(cookie->path, url->path) && partition_matches(cookie, url) &&
           (!cookie->secure || url->secure || sc_url_is_loopback(url));
}

/* RFC 6265, 5.2.4: the last Path counts, and without one it is the folder of the address. */
char *sc_cookie_identity(const char *header, const ScUrl *url)
{
    g_autofree char *name = g_strstrip(g_strndup(header, strcspn(header, "=;")));
    g_auto(GStrv) parts = g_strsplit(header, ";", -1);
    const char *path = "";
    for (guint i = 0; parts[i] != NULL; i++) {
        char *value = strchr(parts[i], '=');
        if (i == 0 || value == NULL)
            continue;
        *value = '\0';
        if (g_ascii_strcasecmp(g_strstrip(parts[i]), "Path") == 0)
            path = g_strstrip(value + 1);
    }
    g_autofree char *folder = g_strndup(url->path, MAX((size_t)(strrchr(url->path, '/') - url->path), 1));
    return g_strconcat(name, ";", *path == '/' ? path : folder, NULL);
}

char *sc_site_cookie_header(const ScSite *site, const ScUrl *url, GHashTable *renewed)
{
    GString *header = g_string_new(NULL);
    SC_EACH_POINTER (const ScCookie, cookie, site->credentials->cookies) {
        g_autofree char *identity = g_strconcat(cookie->name, ";", cookie->path, NULL);
        if (cookie_applies(cookie, url) && !g_hash_table_contains(renewed, identity))
            g_string_append_printf(header, "%s%s=%s", header->len > 0 ? "; " : "", cookie->name,
                                   cookie->value);
    }
    return g_string_free(header, header->len == 0);
}

bool sc_hosts_allow(char *const *hosts, const ScUrl *url)
{
    for (char *const *host = hosts; host != NULL && *host != NULL; host++) {
        if (sc_host_is_within(url->host, *host) || g_str_equal(url->host, sc_host_without_www(*host)))
            return true;
    }
    return hosts == NULL;
}
