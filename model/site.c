#include "model/site.h"

bool sc_site_owns(const ScSite *site, const ScUrl *url)
{
    return sc_host_is_within(url->host, sc_host_without_www(site->start->host));
}

bool sc_site_trusts(const ScSite *site, const ScUrl *url)
{
    const ScUrl *start = site->start;
    return sc_url_same_origin(start, url) ||
           (g_str_equal(start->host, url->host) && start->port == 80 && url->port == 443 && url->secure);
}

static bool cookie_applies(const ScCookie *cookie, const ScUrl *url)
{
    const char *domain = cookie->domain;
    bool host_matches = domain == NULL || (*domain == '.' ? sc_host_is_within(url->host, domain + 1)
                                                          : g_str_equal(url->host, domain));
    return host_matches && g_str_has_prefix(url->path, cookie->path) &&
           (!cookie->secure || url->secure || sc_url_is_loopback(url));
}

char *sc_site_cookie_header(const ScSite *site, const ScUrl *url)
{
    GString *header = g_string_new(NULL);
    for (guint i = 0; i < site->credentials->cookies->len; i++) {
        const ScCookie *cookie = site->credentials->cookies->pdata[i];
        if (cookie_applies(cookie, url))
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
