#include "browser/traffic/scope.h"

#include "model/identity.h"
#include "model/text.h"

#include <string.h>

char *sc_scope_prefix_of(const ScUrl *start)
{
    /* An extension has a letter first, so /docs/v1.2 is a folder. */
    const char *name = strrchr(start->path, '/') + 1;
    bool is_file = sc_text_matches(name, "\\.[a-z][a-z0-9]{1,4}$");
    return g_strndup(start->path, is_file ? (size_t)(name - start->path) : strlen(start->path));
}

bool sc_path_is_within(const char *path, const char *prefix)
{
    g_autofree char *normal_path = sc_url_normalize_escapes(path);
    g_autofree char *normal_prefix = sc_url_normalize_escapes(prefix);
    size_t length = strlen(normal_prefix) - (g_str_has_suffix(normal_prefix, "/") ? 1 : 0);
    return strncmp(normal_path, normal_prefix, length) == 0 &&
           (normal_path[length] == '\0' || normal_path[length] == '/');
}

bool sc_scope_is_internal(const ScScope *scope, const ScUrl *url)
{
    const ScUrl *start = scope->site->start;
    return sc_url_same_origin(start, url) || (scope->include_subdomains && sc_site_owns(scope->site, url) &&
                                              !sc_url_similar_origins(start, url));
}

const char *sc_scope_ban(const ScScope *scope, const ScUrl *url, bool follows_press)
{
    ScOutgoing request = {
        .method = "GET", .url = url, .kind = SC_REQUEST_PAGE, .follows_press = follows_press};
    return sc_policy_skip_reason(&scope->traffic->policy, scope->site, &request);
}
