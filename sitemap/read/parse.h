/* Reads one sitemap file as it arrives. Its content decides what it is: gzip or not; XML, a feed or text. */
#pragma once

#include "sitemap/read/record.h"

#include <glib.h>

typedef struct ScSitemapParser ScSitemapParser;

ScSitemapParser *sc_sitemap_parser_new(ScRecordSink sink, void *data);
void sc_sitemap_parser_free(ScSitemapParser *parser);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScSitemapParser, sc_sitemap_parser_free)

/* Returns false if more input is of no use. */
bool sc_sitemap_parser_feed(ScSitemapParser *parser, const char *bytes, size_t length);

/* Call it once. `is_whole` is false if the transfer broke off. */
ScParseOutcome sc_sitemap_parser_finish(ScSitemapParser *parser, bool is_whole);
