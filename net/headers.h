/* The headers of one answer, as libcurl reads them. Its own curl_easy_header is newer than Ubuntu 22.04. */
#pragma once

#include <glib.h>

/* A CURLOPT_HEADERFUNCTION. `lines` is a GPtrArray that frees strings, and ends up with the last answer's. */
size_t sc_headers_take_line(char *bytes, size_t one, size_t length, void *lines);

/* The value of the `index`-th header of that name, or NULL. */
const char *sc_headers_find(const GPtrArray *lines, const char *name, size_t index);
