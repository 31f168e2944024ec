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
void sc_write_json_tail(GString *out);

void sc_write_text_entry(GString *out, const ScEntry *entry);

void sc_write_xml_head(GString *out);
void sc_write_xml_entry(GString *out, const ScEntry *entry);
void sc_write_xml_tail(GString *out);

/* A whole index of `count` parts, for a sitemap that is served as `origin`/`file_name`. */
void sc_write_xml_index(GString *out, const char *origin, const char *file_name, unsigned count);

/* `href` with what Chromium leaves alone, but RFC 3986 and the schema forbid, percent-encoded. */
char *sc_write_strict_url(const char *href);
