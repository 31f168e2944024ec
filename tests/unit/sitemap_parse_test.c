#include "sitemap/protocol.h"
#include "sitemap/read/parse.h"

#include <string.h>
#define ZLIB_CONST
#include <zlib.h>

#define URL(loc) "<url><loc>" loc "</loc></url>"
#define SET(entries) "<?xml version=\"1.0\"?><urlset xmlns=\"urn:any\">" entries "</urlset>"

static void on_record(const ScRecord *record, void *data)
{
    g_string_append_printf(data, "%s%s%s%s ", record->is_sitemap ? ">" : "", record->loc,
                           record->lastmod != NULL ? "@" : "",
                           record->lastmod != NULL ? record->lastmod : "");
}

/* The records, then "ok", "damaged" or "other". */
static char *read_in_pieces(const GString *file, size_t piece)
{
    GString *result = g_string_new(NULL);
    g_autoptr(ScSitemapParser) parser = sc_sitemap_parser_new(on_record, result);
    for (size_t at = 0;
         at < file->len && sc_sitemap_parser_feed(parser, file->str + at, MIN(piece, file->len - at));)
        at += piece;
    ScParseOutcome outcome = sc_sitemap_parser_finish(parser, true);
    g_string_append(result, !outcome.is_sitemap ? "other" : outcome.fault != NULL ? "damaged" : "ok");
    return g_string_free(result, FALSE);
}

static void expect(const GString *file, const char *expected)
{
    static const size_t pieces[] = {1, 7, 1 << 20};
    for (size_t i = 0; i < G_N_ELEMENTS(pieces); i++) {
        g_autofree char *result = read_in_pieces(file, pieces[i]);
        g_assert_cmpstr(result, ==, expected);
    }
}

static GString *gzipped(const GString *plain)
{
    z_stream stream = {0};
    deflateInit2(&stream, Z_BEST_SPEED, Z_DEFLATED, MAX_WBITS + 16, 8, Z_DEFAULT_STRATEGY);
    GString *packed = g_string_set_size(g_string_new(NULL), deflateBound(&stream, plain->len));
    stream.next_in = (const Bytef *)plain->str;
    stream.avail_in = (uInt)plain->len;
    stream.next_out = (Bytef *)packed->str;
    stream.avail_out = (uInt)packed->len;
    deflate(&stream, Z_FINISH);
    g_string_truncate(packed, stream.total_out);
    deflateEnd(&stream);
    return packed;
}

static const char *const documents[][2] = {
    {SET(""), "ok"},
    {SET("<url><lastmod> 2026-05-01 </lastmod><loc>\n "
         "/a\n</loc></url><url><loc>/b</loc><lastmod>soon</lastmod></url>"),
     "/a@2026-05-01 /b ok"},
    {"<sitemapindex><sitemap><loc>/a.xml</loc></sitemap></sitemapindex>", ">/a.xml ok"},
    {SET(URL("/a") "<URL><Loc>/b</Loc><lastMod>2026-05-01</lastMod></URL>"), "/a /b@2026-05-01 ok"},
    {"<SitemapIndex><Sitemap><LOC>/a.xml</LOC></Sitemap></SitemapIndex>", ">/a.xml ok"},
    {"<RSS><channel><Item><Link>/a</Link><pubdate>01 May 2026</pubdate></Item></channel></RSS>",
     "/a@2026-05-01 ok"},
    {"<s:urlset xmlns:s='u'><s:url><s:loc>/a</s:loc></s:url></s:urlset>", "/a ok"},
    {SET("<url><image:loc>/x</image:loc><image:image><loc>/y</loc></image:image><loc>/a</loc></url>"),
     "/a ok"},
    {SET("<url><ext><url>/x</url></ext><video:url/><loc>/a</loc></url>"), "/a ok"},
    {SET(URL("/a?x=1&y=2&amp;z=&#51;&#x34;&copy;")), "/a?x=1&y=2&z=34&copy; ok"},
    {SET(URL("<![CDATA[/a?x&amp;<y>]]>") "<!-- -- & " URL("/x") " -->"), "/a?x&amp;<y> ok"},
    {"\xEF\xBB\xBF\n\n" SET(URL("/a?x&amp;y")), "/a?x&y ok"},
    {"Notice: <b>undefined index</b> in map.php\n" SET(URL("/a")) "cached in 0.1 s <br>", "/a ok"},
    {SET(URL("/a")) SET(URL("/b")), "/a /b ok"},
    {"<!DOCTYPE urlset [<!ENTITY e 'expanded'>]><urlset>" URL("/&e;") "</urlset>", "/&e; ok"},
    {"<urlset>" URL("/a") "<url><loc>/b", "/a damaged"},
    {"<urlset>" URL("/a") "<url><loc>/b</loc><lastm", "/a /b damaged"},
    {SET(URL("/a") URL("/caf\xE9") URL("/c?x&amp;y")), "/a /c?x&y damaged"},
    {SET(URL("/a") URL("/1<2") URL("/\x01") URL("/d")), "/a /d damaged"},
    {SET("<url><loc>/a</loc>" URL("/b")), "/a /b damaged"},
    {SET("<url>/a</url><url><link>/b</link></url>" URL("/c")), "/c damaged"},
    {SET(URL("/a") URL(" ")), "/a damaged"},
    {SET("<url><loc>/a" URL("/b")), "/b damaged"},
    {SET("<url><loc>/a</loc><link href='x/></url>" URL("/b")), "/a /b damaged"},
    {"<rss><channel><link>/</link><item><link>/a</link><pubDate>Fri, 01 May 2026 12:00:00 "
     "+0200</pubDate></item>"
     "<item><title>1 < 2</title></item><item><guid>http://s/b</guid></item>"
     "<item><guid isPermaLink='false'>http://s/x</guid></item></channel></rss>",
     "/a@2026-05-01T10:00:00Z http://s/b damaged"},
    {"<rdf:RDF><channel/><item><link>/a</link><dc:date>2026-05-01</dc:date></item></rdf:RDF>",
     "/a@2026-05-01 ok"},
    {"<feed><link href='/'/><entry><link rel='edit' href='/x'/><link "
     "href='/a?x&amp;y'/><published>2020-01-01</published>"
     "<updated>2026-05-01T10:00:00Z</updated></entry></feed>",
     "/a?x&y@2026-05-01T10:00:00Z ok"},
    {"\xEF\xBB\xBFhttp://s/a?x&y\r\n\r\n# note\r https://s/b", "http://s/a?x&y https://s/b ok"},
    {"http://s/caf\xE9\nhttp://s/b", "http://s/b damaged"},
    {"http://s/a\nnot a URL\n", "http://s/a damaged"},
    {"<!doctype html><html><script>'<urlset>" URL("/x") "'</script></html>", "other"},
    {"Not found", "other"},
    {"", "other"},
};

static void test_documents(void)
{
    for (size_t i = 0; i < G_N_ELEMENTS(documents); i++) {
        g_autoptr(GString) file = g_string_new(documents[i][0]);
        expect(file, documents[i][1]);
    }
}

/* The first 4 KB are read at once, so only what lies beyond them is really split. */
static void test_pieces_may_end_anywhere(void)
{
    g_autoptr(GString) file = g_string_new("<urlset>");
    g_autoptr(GString) expected = g_string_new(NULL);
    for (int i = 0; i < 200; i++) {
        g_string_append_printf(file, "<!-- %d -->" URL("/\xC3\xA9?a&b&amp;<![CDATA[&%d]]>") URL("<"), i, i);
        g_string_append_printf(expected, "/\xC3\xA9?a&b&&%d ", i);
    }
    expect(g_string_append(file, "</urlset>"), g_string_append(expected, "damaged")->str);
}

static void test_encodings(void)
{
    static const char *const cases[][3] = {
        {"UTF-16LE", "\xEF\xBB\xBF", "é"},
        {"UTF-16BE", "\xEF\xBB\xBF", "é"},
        {"UTF-16LE", "", "é"},
        {"UTF-32LE", "\xEF\xBB\xBF", "é"},
        {"UTF-32BE", "", "é"},
        {"ISO-8859-1", "", "é"},
        {"windows-1251", "", "ж"},
        {"Shift_JIS", "", "表"},
        {"IBM500", "", "é"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *text =
            g_strdup_printf("%s<?xml version='1.0' encoding='%s'?><urlset>%5000s" URL("/%s?a&b") "</urlset>",
                            cases[i][1], cases[i][0], "", cases[i][2]);
        gsize length = 0;
        g_autofree char *bytes = g_convert(text, -1, cases[i][0], "UTF-8", NULL, &length, NULL);
        g_autoptr(GString) file = g_string_new_len(bytes, (gssize)length);
        g_autofree char *expected = g_strdup_printf("/%s?a&b ok", cases[i][2]);
        expect(file, expected);
    }
    g_autoptr(GString) mislabelled =
        g_string_new("<?xml version='1.0' encoding='utf-16'?><urlset>" URL("/é") "</urlset>");
    expect(mislabelled, "/é ok");
}

static void test_gzip(void)
{
    g_autoptr(GString) plain = g_string_new("http://s/a\nhttp://s/b");
    g_autoptr(GString) once = gzipped(plain);
    g_autoptr(GString) twice = gzipped(once);
    expect(once, "http://s/a http://s/b ok");
    expect(twice, "http://s/a http://s/b ok");

    g_autoptr(GString) more = gzipped(g_string_assign(plain, "c\n"));
    expect(g_string_prepend_len(more, once->str, (gssize)once->len), "http://s/a http://s/bc ok");
    expect(g_string_truncate(once, once->len - 8), "http://s/a damaged");
}

static void test_size_limit(void)
{
    g_autofree char *spaces =
        g_strnfill(SC_MAX_SITEMAP_BYTES - strlen("<urlset>" URL("/a") "</urlset>"), ' ');
    g_autoptr(GString) file = g_string_new("<urlset>" URL("/a"));
    g_string_append(g_string_append(file, spaces), "</urlset>");
    g_autofree char *at_limit = read_in_pieces(file, 1 << 16);
    g_assert_cmpstr(at_limit, ==, "/a ok");
    g_autoptr(GString) packed = gzipped(g_string_append_c(file, '\n'));
    g_autofree char *past_limit = read_in_pieces(packed, 1 << 16);
    g_assert_cmpstr(past_limit, ==, "/a damaged");
}

static void test_long_address_is_never_cut_short(void)
{
    g_autofree char *path = g_strnfill((gsize)SC_MAX_RECORD_BYTES * 2, 'x');
    g_autoptr(GString) file = g_string_new(NULL);
    g_string_printf(file, SET(URL("/%s") URL("/b")), path);
    expect(file, "/b damaged");
    g_string_printf(file, "http://s/%s\nhttp://s/b\n", path);
    expect(file, "http://s/b damaged");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/parse/documents", test_documents);
    g_test_add_func("/parse/pieces-may-end-anywhere", test_pieces_may_end_anywhere);
    g_test_add_func("/parse/encodings", test_encodings);
    g_test_add_func("/parse/gzip", test_gzip);
    g_test_add_func("/parse/size-limit", test_size_limit);
    g_test_add_func("/parse/long-address-is-never-cut-short", test_long_address_is_never_cut_short);
    return g_test_run();
}
