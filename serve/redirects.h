/* Reads and applies Netlify's _redirects file. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* The answer to a path that _redirects proxies to another host, which is never contacted. */
#define SC_STATUS_NOT_PROXIED 501

/* Later rules are not used, and a warning says so. */
#define SC_MAX_REDIRECT_RULES 20000

typedef struct {
    GPtrArray *rules;
    GPtrArray *warnings; /* A sentence (char *), with file and line, for each line that is not used. */
} ScRedirects;

/* `name` is what the warnings call the file. */
ScRedirects *sc_redirects_parse(const char *text, const char *name);
void sc_redirects_free(ScRedirects *redirects);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScRedirects, sc_redirects_free)

typedef struct {
    const char *path;  /* Percent-encoded. */
    const char *query; /* Or NULL. */
    bool has_file;     /* A file answers this path, which only a forced rule overrides. */
} ScRedirectRequest;

/* The target of the first rule that matches (caller frees) and its `status`, or NULL. The target is printable
 * ASCII: an http(s) URL, or a path that starts with exactly one slash. */
char *sc_redirects_match(const ScRedirects *redirects, const ScRedirectRequest *request, int *status);

/* Whether `status` sends the browser to the target, rather than showing the target in place. */
bool sc_redirects_status_moves(int status);
