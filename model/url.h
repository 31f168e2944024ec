/* Parses http(s) URLs, and spells them as Chromium does. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    char *href;     /* The whole URL, less any user name and password. */
    char *origin;   /* scheme://host, with :port unless it is the default. */
    char *host;     /* Lower case and ASCII; an IPv6 address keeps its brackets. */
    char *path;     /* Starts with a slash. */
    char *query;    /* Without the question mark, or NULL. */
    char *fragment; /* Without the hash sign, or NULL. */
    int port;
    bool secure;
} ScUrl;

/* Each gives NULL unless the result is a valid http(s) URL. `base` may be NULL. */
ScUrl *sc_url_parse(const char *text);
ScUrl *sc_url_resolve(const ScUrl *base, const char *reference);

/* Parses what a user typed, where the scheme is optional. The error is an SC_ERROR_INPUT. */
ScUrl *sc_url_from_user(const char *text, GError **error);

ScUrl *sc_url_copy(const ScUrl *url);
/* The same path, query and fragment on another origin. */
ScUrl *sc_url_on_origin(const ScUrl *url, const char *origin);
void sc_url_free(ScUrl *url);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScUrl, sc_url_free)

/* All that follows the origin. */
const char *sc_url_local(const ScUrl *url);

/* The same for a URL in Chromium's spelling that has not been parsed; other text comes back whole. */
const char *sc_url_text_local(const char *href);

/* Whether `text` starts with http:// or https://, in any letter case. */
bool sc_url_text_is_absolute(const char *text);

/* `path` with one spelling for each equivalent percent-encoding. */
char *sc_url_normalize_escapes(const char *path);

/* `path` as a person would type it: percent-decoded, unless that does not give text. */
char *sc_url_decode(const char *path);

/* Whether the path, as written or decoded, matches one of the NULL-terminated `globs` (which may be NULL). */
bool sc_url_matches_glob(const ScUrl *url, char *const *globs);

bool sc_url_same_origin(const ScUrl *a, const ScUrl *b);
bool sc_url_is_loopback(const ScUrl *url);
/* Whether the host is loopback, an address of a private network, or a name that only works on one. */
bool sc_url_is_local(const ScUrl *url);
/* Whether `host` is `domain` or one of its subdomains. */
bool sc_host_is_within(const char *host, const char *domain);
const char *sc_host_without_www(const char *host);
