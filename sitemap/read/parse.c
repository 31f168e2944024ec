#include "sitemap/read/parse.h"

#include "model/url.h"
#include "sitemap/protocol.h"
#include "sitemap/read/document.h"
#include "sitemap/read/encoding.h"
#include "sitemap/read/gunzip.h"

#include <string.h>

#define BOM "\xEF\xBB\xBF"
/* A server may gzip a .gz file again without saying so. */
#define GZIP_LAYERS 2

struct ScSitemapParser {
    ScRecordSink sink;
    void *data;
    ScGunzip *layers[GZIP_LAYERS];
    size_t packed_bytes;
    size_t unpacked_bytes;
    ScDecoder decoder;
    GString *text; /* UTF-8 that has not been used yet. */

    ScDocument *document; /* For XML. */
    bool is_text;
    bool in_long_line;
    ScParseOutcome list; /* For text. */
};

static void read_line(ScSitemapParser *parser, char *line, size_t length)
{
    bool is_whole = !parser->in_long_line && length <= SC_MAX_RECORD_BYTES && strlen(line) == length;
    parser->in_long_line = false;
    const char *loc = g_strstrip(line);
    if (is_whole && (*loc == '\0' || *loc == '#'))
        return;
    if (is_whole && sc_url_text_is_absolute(loc) && g_utf8_validate(loc, -1, NULL)) {
        parser->list.is_sitemap = true;
        parser->sink(&(ScRecord){.loc = loc}, parser->data);
    } else {
        parser->list.fault = "has lines that are not http(s) URLs in UTF-8";
    }
}

static void read_lines(ScSitemapParser *parser)
{
    GString *text = parser->text;
    size_t start = 0;
    for (size_t end = 0; end < text->len; end++) {
        if (text->str[end] != '\n' && text->str[end] != '\r')
            continue;
        text->str[end] = '\0';
        read_line(parser, text->str + start, end - start);
        start = end + 1;
    }
    if (text->len - start > SC_MAX_RECORD_BYTES) {
        parser->in_long_line = true;
        start = text->len;
    }
    g_string_erase(text, 0, (gssize)start);
}

static void choose_format(ScSitemapParser *parser, bool is_last)
{
    GString *text = parser->text;
    if (g_str_has_prefix(text->str, BOM))
        g_string_erase(text, 0, (gssize)strlen(BOM));
    g_string_erase(text, 0, (gssize)strspn(text->str, " \t\r\n"));
    if (text->len == 0 || (text->len < SC_DECODER_HEAD_BYTES && !is_last))
        return;
    /* A script's warnings may precede the XML. */
    g_autofree char *start = g_strndup(text->str, SC_DECODER_HEAD_BYTES);
    if (*start == '<' || strstr(start, "<?xml") != NULL || strstr(start, " xmlns") != NULL)
        parser->document = sc_document_new(parser->sink, parser->data);
    else
        parser->is_text = true;
}

static bool read_text(ScSitemapParser *parser, bool is_last)
{
    if (parser->document == NULL && !parser->is_text)
        choose_format(parser, is_last);
    if (parser->is_text)
        read_lines(parser);
    return parser->document == NULL || sc_document_feed(parser->document, parser->text, is_last);
}

static bool on_unpacked(const char *bytes, size_t length, void *data)
{
    ScSitemapParser *parser = data;
    parser->unpacked_bytes += length;
    if (parser->unpacked_bytes > SC_MAX_SITEMAP_BYTES)
        return false;
    sc_decoder_convert(&parser->decoder, bytes, length, false, parser->text);
    return read_text(parser, false);
}

/* Packed data can be endless and still unpack to nothing, so it has the limit too. */
static bool on_outer_unpacked(const char *bytes, size_t length, void *data)
{
    ScSitemapParser *parser = data;
    parser->packed_bytes += length;
    return parser->packed_bytes <= SC_MAX_SITEMAP_BYTES && sc_gunzip_feed(parser->layers[1], bytes, length);
}

ScSitemapParser *sc_sitemap_parser_new(ScRecordSink sink, void *data)
{
    ScSitemapParser *parser = g_new(ScSitemapParser, 1);
    *parser = (ScSitemapParser){
        .sink = sink,
        .data = data,
        .layers = {sc_gunzip_new(on_outer_unpacked, parser), sc_gunzip_new(on_unpacked, parser)},
        .decoder = {.pending = g_string_new(NULL)},
        .text = g_string_new(NULL)};
    return parser;
}

void sc_sitemap_parser_free(ScSitemapParser *parser)
{
    if (parser == NULL)
        return;
    for (size_t i = 0; i < GZIP_LAYERS; i++)
        sc_gunzip_free(parser->layers[i]);
    sc_decoder_clear(&parser->decoder);
    sc_document_free(parser->document);
    g_string_free(parser->text, TRUE);
    g_free(parser);
}

bool sc_sitemap_parser_feed(ScSitemapParser *parser, const char *bytes, size_t length)
{
    return sc_gunzip_feed(parser->layers[0], bytes, length);
}

static const char *packing_fault(const ScSitemapParser *parser)
{
    if (MAX(parser->packed_bytes, parser->unpacked_bytes) > SC_MAX_SITEMAP_BYTES)
        return "is larger than the limit of 50 MB uncompressed, and the rest was refused; split it";
    if (sc_gunzip_is_damaged(parser->layers[0]) || sc_gunzip_is_damaged(parser->layers[1]))
        return "is cut off or corrupt as a gzip file";
    return NULL;
}

ScParseOutcome sc_sitemap_parser_finish(ScSitemapParser *parser, bool is_whole)
{
    const char *fault = packing_fault(parser);
    sc_decoder_convert(&parser->decoder, "", 0, true, parser->text);
    /* The last line of a file that broke off may be half a URL. */
    if (is_whole && fault == NULL)
        g_string_append_c(parser->text, '\n');
    read_text(parser, true);

    ScParseOutcome content = parser->document != NULL ? sc_document_outcome(parser->document) : parser->list;
    if (fault == NULL)
        fault = content.is_sitemap ? content.fault : "is not a sitemap, a feed or a list of URLs";
    return (ScParseOutcome){content.is_sitemap, fault};
}
