/* Renders an inventory as JSON, text or sitemaps.org XML. Pure: the same entries give the same bytes.
 * Each function appends to `out`, so that a list of any length can be written piece by piece. */
#pragma once

#include "sitemap/entry.h"

#include <glib.h>
#include <stdbool.h>

typedef struct {
    const char *start_url;
    const char *source; /* "sitemap", "crawl" or "registry". */
    size_t count;
    bool truncated;
} ScInventoryMeta;

void sc_write_json_head(GString *out, const ScInventoryMeta *meta);
void sc_write_json_entry(GString *out, const ScEntry *entry, const char *source, bool is_first);
extern const char sc_json_tail[];

void sc_write_text_entry(GString *out, const ScEntry *entry);

extern const char sc_xml_head[], sc_xml_tail[];
void sc_write_xml_entry(GString *out, const ScEntry *entry);

/* Divides XML entries among numbered parts, each within the protocol's limits. Starts as {0}. */
typedef struct {
    unsigned parts;
    size_t urls; /* In the last part. */
    size_t bytes;
} ScSplit;

/* Places the next entry, and returns the number of its part, from 1. */
unsigned sc_split_place(ScSplit *split, size_t entry_bytes);

/* "sitemap.xml" and 2 give "sitemap-2.xml". */
char *sc_split_part_name(const char *file_name, unsigned part);

/* A whole index of `count` parts, for a sitemap that is served as `origin`/`file_name`. */
void sc_write_xml_index(GString *out, const char *origin, const char *file_name, unsigned count);

/* `href` with what Chromium leaves alone, but RFC 3986 and the schema forbid, percent-encoded. */
char *sc_write_strict_url(const char *href);
