/* Which URLs are the site's. */
#pragma once

#include "browser/traffic/traffic.h"
#include "model/http/site.h"

/* The pointers are borrowed. */
typedef struct {
    const ScSite *site;
    const char *prefix;
    bool include_subdomains;
    ScTraffic *traffic;
} ScScope;

/* The path below which a crawl from `start` stays. */
char *sc_scope_prefix_of(const ScUrl *start);

/* Whether `path` is `prefix` or below it, at a segment boundary. */
bool sc_path_is_within(const char *path, const char *prefix);

/* Whether a link to `url` is one to the site. */
bool sc_scope_is_internal(const ScScope *scope, const ScUrl *url);

/* Asks the traffic policy whether we may open `url` as a page. Returns why not (an SC_SKIP_*), or NULL. */
const char *sc_scope_ban(const ScScope *scope, const ScUrl *url, bool follows_press);
