/* Any bytes can be read as a sitemap, in pieces of any size, and every date that comes out is a W3C one. */
#include "sitemap/date.h"
#include "sitemap/read/encoding.h"
#include "sitemap/read/parse.h"

#include <stdint.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void on_record(const ScRecord *record, G_GNUC_UNUSED void *data)
{
    g_autofree char *date = sc_date_w3c(record->lastmod);
    g_assert_cmpstr(date, ==, record->lastmod);
    g_assert_cmpint(*record->loc, !=, '\0');
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    /* These take the fuzzer straight to the deep states. The first byte chooses one, and the size
     * of a piece. */
    static const char *const openings[] = {
        "",
        "\x1F\x8B\x08",
        "<?xml version='1.0' encoding='",
        "<urlset><url><loc>/a</loc><lastmod>2026-05-01T10:30",
        "<rss><channel><item><link>/a</link><pubDate>",
        "<feed><entry><link href='",
    };
    if (size == 0)
        return 0;
    g_autoptr(GString) file = g_string_new(openings[data[0] % G_N_ELEMENTS(openings)]);
    /* The head is read at once, so only input beyond it really arrives in pieces. */
    if (data[0] >= 128 && file->str[0] == '<') {
        g_autofree char *padding = g_strnfill(SC_DECODER_HEAD_BYTES, '>');
        g_string_prepend_c(g_string_prepend(file, padding), '<');
    }
    g_string_append_len(file, (const char *)data + 1, (gssize)size - 1);
    g_autoptr(ScSitemapParser) parser = sc_sitemap_parser_new(on_record, NULL);
    size_t piece = (size_t)data[0] + 1;
    for (size_t at = 0;
         at < file->len && sc_sitemap_parser_feed(parser, file->str + at, MIN(piece, file->len - at));)
        at += piece;
    ScParseOutcome outcome = sc_sitemap_parser_finish(parser, true);
    g_assert_true(outcome.is_sitemap || outcome.fault != NULL);
    return 0;
}
