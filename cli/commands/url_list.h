/* Reads the file that --urls names. */
#pragma once

#include "model/url.h"

#define SC_MAX_LISTED_URLS 1000000

/* ScUrl *, owned by the array, in the file's order and with its repeats. The file is an inventory, a JSON
 * array of strings, one URL or path a line, or a table with a column of them. Paths resolve against `start`;
 * absolute URLs keep their origin. The error, also for a list without a URL, is an SC_ERROR_INPUT that names
 * file and line. */
GPtrArray *sc_url_list_read(const char *path, const ScUrl *start, GError **error);

/* The same for the text of such a file. */
GPtrArray *sc_url_list_parse(const char *text, const char *path, const ScUrl *start, GError **error);
