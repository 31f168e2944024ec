/* Reads the HTTP Link header (RFC 8288). */
#pragma once

#include <glib.h>

/* The targets, as written, of the page's canonical links. `header` may be NULL, or hold several lines. */
char **sc_link_header_canonicals(const char *header);
