/* Finds the redirect or rewrite for a request, as Netlify's matcher does. */
#pragma once

#include "serve/netlify/redirects.h"
#include "serve/server.h"

typedef struct {
    const ScRedirect *rule; /* NULL if none applies. */
    char *target;    /* Printable ASCII: an http(s) URL, or a path that starts with exactly one slash. */
    bool is_refused; /* No rule applies, and the path is kept for a role that the visitor lacks. */
} ScRedirectMatch;

/* Only the first rule that matches counts. If a file answers the path, it applies only when it is forced.
 * The caller frees `target`. */
ScRedirectMatch sc_redirects_match(const GPtrArray *redirects, const ScServerRequest *request, bool has_file);

/* Whether `source`, that of a rule, matches the percent-encoded `path`. */
bool sc_source_matches(const char *source, const char *path);
