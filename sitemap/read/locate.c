#include "sitemap/read/locate.h"

#include <string.h>

/* No query, no fragment, nothing to escape, and no segment that could be "." or "..". */
static bool is_plain_path(const char *path)
{
    for (const char *at = path; *at != '\0'; at++) {
        if (!g_ascii_isalnum(*at) && *at != '-' && strchr("/._~%+,=:@", *at) == NULL)
            return false;
        if (*at == '/' && (at[1] == '.' || (at[1] == '%' && at[2] == '2')))
            return false;
    }
    return *path == '/';
}

const ScUrl *sc_locate(ScLocator *locator, const char *address)
{
    const ScUrl *last = locator->parsed;
    size_t length = last != NULL ? strlen(last->origin) : 0;
    if (last != NULL && strncmp(address, last->origin, length) == 0 && is_plain_path(address + length)) {
        locator->view = (ScUrl){.href = (char *)address,
                                .origin = last->origin,
                                .host = last->host,
                                .path = (char *)address + length,
                                .port = last->port,
                                .secure = last->secure};
        return &locator->view;
    }
    sc_locator_clear(locator);
    g_autoptr(ScUrl) url = sc_url_resolve(locator->base, address);
    bool moves = url != NULL && locator->origin != NULL && !g_str_equal(url->origin, locator->origin);
    locator->parsed = moves ? sc_url_on_origin(url, locator->origin) : g_steal_pointer(&url);
    return locator->parsed;
}

void sc_locator_clear(ScLocator *locator)
{
    g_clear_pointer(&locator->parsed, sc_url_free);
}
