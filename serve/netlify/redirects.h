/* Reads redirects and rewrites, from _redirects and from [[redirects]]. */
#pragma once

#include "serve/netlify/reading.h"

typedef struct {
    char *source;     /* With normalized escapes, and no trailing slash. */
    guint plain_hash; /* Of a source without placeholders and splats; else 0. */
    cJSON *query;     /* An object: each field's value, or :PLACEHOLDER. */
    char *target;     /* A path, or an http(s) URL. */
    int status;
    bool forced;
    cJSON *conditions; /* An object: each one's values, as a text with commas. */
    char *written;     /* Equal for rules that repeat each other. */
} ScRedirect;

/* A list of ScRedirect *, in the order in which they are tried. */
GPtrArray *sc_redirects_new(void);

void sc_redirects_read_lines(GPtrArray *redirects, const char *text, ScRuleFile file);
void sc_redirects_read_tables(GPtrArray *redirects, const cJSON *tables, ScRuleFile file);

/* Of a rule that is there twice, Netlify keeps the last. */
void sc_redirects_drop_repeats(GPtrArray *redirects);

/* Whether it sends the browser to the target, rather than showing the target in place. */
bool sc_redirect_moves(const ScRedirect *rule);

/* Whether its source matches every path. */
bool sc_redirect_catches_all(const ScRedirect *rule);
