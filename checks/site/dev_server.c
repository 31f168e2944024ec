/* Tells a development server, whose files and headers are not those that get deployed. */
#include "checks/site/files.h"

#include "model/text.h"

#include <string.h>

/* What such servers add to a page, to reload it when a source changes. */
static const char *const clients[] = {
    "/@vite/client",  "/_next/static/development/", "/react-refresh.js", "hmr-client",
    "/__webpack_hmr", "/webpack-dev-server",        "/sockjs-node",      "/browser-sync/",
    "/livereload.js", "/.11ty/reload-client.js",    "/livereload/",
};

bool sc_is_from_dev_server(const ScFacts *facts)
{
    SC_EACH (const ScResource, resource, facts->resources) {
        for (size_t i = 0; i < G_N_ELEMENTS(clients); i++) {
            if (strstr(resource->url, clients[i]) != NULL && resource->status == 200)
                return true;
        }
    }
    /* webpack's client is part of the bundle, and its socket has a name that a deployed app may use too. */
    return sc_text_matches(facts->socket_url, "[/_-]hmr\\b|/ng-cli-ws|/livereload") ||
           (sc_url_is_loopback(facts->final_url) && sc_text_matches(facts->socket_url, "^wss?://[^/]+/ws$"));
}
