/* The limits that sitemaps.org sets. */
#pragma once

#include <stddef.h>

#define SC_MAX_SITEMAP_BYTES ((size_t)50 * 1024 * 1024) /* Uncompressed. */
#define SC_MAX_SITEMAP_URLS 50000
#define SC_MAX_LOC_CHARS 2047
