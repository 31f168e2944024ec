/* Decides when two URLs are the same page. */
#pragma once

#include "model/url.h"

/* The hash route (from its "/" or "!" on), or NULL if the fragment is none. */
const char *sc_url_route(const ScUrl *url);

/* The URL to load and report: without a session id in its path, or a fragment that is no hash route. */
char *sc_url_page_href(const ScUrl *url);

/* Equal for URLs of one page. The key is itself a URL, whose key it is. */
char *sc_url_key(const ScUrl *url, bool keep_query);

/* The key of a URL that is kept as text. Text that is no URL is its own key. */
char *sc_url_text_key(const char *href, bool keep_query);

/* Whether the paths and hash routes differ at most in trailing slash, .html, index.html or letter case. */
bool sc_url_similar_paths(const ScUrl *a, const ScUrl *b);

/* Equal for such paths. */
char *sc_url_plain_path(const ScUrl *url);

#define SC_ID_SEGMENT ":id"

/* The route of an app's page: its key without the origin, and with SC_ID_SEGMENT for each record's id. */
char *sc_url_pattern(const ScUrl *url, bool keep_query);

/* Equal for the addresses about one record, which the last id names: a hash or token by itself, and a number
 * with all that precedes it. NULL if there is no id. */
char *sc_url_record(const ScUrl *url, bool keep_query);

/* Whether the origins differ at most in scheme and "www.". */
bool sc_url_similar_origins(const ScUrl *a, const ScUrl *b);

/* Without utm_source, gclid and the like, which tell where a visitor came from and change no page. */
ScUrl *sc_url_without_tracking(const ScUrl *url);
