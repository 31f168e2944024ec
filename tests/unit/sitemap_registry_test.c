#include "model/text.h"
#include "sitemap/registry.h"

#include <glib/gstdio.h>
#include <string.h>

static void on_entry(const ScEntry *entry, void *data)
{
    g_assert_true(g_str_has_prefix(entry->url, "https://shop.example/"));
    g_string_append_printf(data, "%s%s%s ", sc_url_text_local(entry->url), entry->lastmod != NULL ? "@" : "",
                           entry->lastmod != NULL ? entry->lastmod : "");
}

/* The paths and any warning, or the error. The file is called FILE. */
static char *read_registry(const char *text, const char *template)
{
    g_autofree char *folder = g_dir_make_tmp(NULL, NULL);
    g_autofree char *path = g_build_filename(folder, "a=b", NULL);
    g_assert_true(g_file_set_contents_full(path, text, -1, G_FILE_SET_CONTENTS_NONE, 0600, NULL));
    g_autofree char *registry = g_strconcat(path, template, NULL);
    g_autoptr(GString) result = g_string_new(NULL);
    g_autoptr(ScUrl) base = sc_url_parse("https://shop.example");
    g_autoptr(ScListing) listing =
        sc_listing_new(&(ScListingSettings){.base_url = base, .on_entry = on_entry, .data = result});
    g_autoptr(GError) error = NULL;
    g_autoptr(GPtrArray) warnings = sc_registries_read((char *[]){registry, NULL}, base, listing, &error);
    g_unlink(path);
    g_rmdir(folder);
    if (warnings != NULL && warnings->len > 0)
        g_string_append(result, warnings->pdata[0]);
    return sc_text_replace(warnings != NULL ? g_strchomp(result->str) : error->message, path, "FILE");
}

static void test_reads(void)
{
    static const char *const cases[][3] = {
        {"\xEF\xBB\xBF/\r\n\r\n# fixed\r\n  /about\xC2\xA0 # us\r/#/app\n/about", "", "/ /about /#/app"},
        {"blog/one\nhttp://localhost:3000/two\n//three\n", "", "/blog/one /two /three"},
        {"/caf\xC3\xA9 menu\n/caf%C3%A9%20menu\n/100%\n/a[1]", "", "/caf%C3%A9%20menu /100%25 /a%5B1%5D"},
        {"one\n/two\n", "=/blog/{slug}", "/blog/one /two"},
        {"https://shop.example/one\n", "=/blog/{slug}", "/one"},
        {"[\"one\", \"https://shop.example/two\"]", "=/blog/{slug}", "/blog/one /two"},
        {" [ ] ", "", ""},
        {"[\"/a\", {\"loc\": \"/b\"}, {\"URL\": \"/c\"}, {\"path\": \"/d\", \"url\": null}]", "",
         "/a /b /c /d"},
        {"[{\"loc\": \"/a\", \"date\": \"2020-01-01\", \"updated\": \"May 1, 2026\", \"lastmod\": \"\"}]", "",
         "/a@2026-05-01"},
        {"[{\"draft\": true}, {\"loc\": \"/a\", \"draft\": \"TRUE\"}, {\"loc\": \"/b\", \"draft\": false}]",
         "", "/b"},
        {"[{\"year\": 2026, \"slug\": \"c# & a/b?\"}, {\"url\": \"/own\"}]", "=/{year}/{slug}/",
         "/2026/c%23%20&%20a/b%3F/ /own"},
        {"[{\"slug\": \"a\", \"url\": \"https://elsewhere.example/x\"}]", "=/blog/{slug}", "/blog/a"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *result = read_registry(cases[i][0], cases[i][1]);
        g_assert_cmpstr(result, ==, cases[i][2]);
    }
}

static void test_messages_name_file_and_line(void)
{
    static const char *const cases[][3] = {
        {"/a\r\nAll our pages\r\n", "", "FILE:2: \"All our pages\" is not one path"},
        {"/a\nmailto:a@shop.example", "", "FILE:2: "},
        {"/a\nshop.example/b", "", "FILE:2: "},
        {"URL\n/a", "", "FILE:1: "},
        {"/a\t2026-05-01", "", "FILE:1: "},
        {"/a\n/caf\xE9", "", "FILE:2: not UTF-8"},
        {"{\"posts\": []}", "", "FILE:1: a JSON registry must be an array"},
        {"[\n\"/a\",\n]", "", "FILE:3: not valid JSON"},
        {"[\n\"/a\"\n\"/b\"]", "", "FILE:3: not valid JSON"},
        {"[\"/a\"", "", "FILE:1: not valid JSON"},
        {"[\"/a\"]\n[]", "", "FILE:2: not valid JSON"},
        {"[\n7]", "", "FILE:2: each item must be"},
        {"[\n{\"slug\": \"a\"}]", "", "FILE:2: this item has no \"loc\""},
        {"[\n\n{\"slug\": \" \"}]", "=/blog/{slug}", "FILE:3: this item has no \"slug\""},
        {"[]", "=/blog/{slug", "--registry FILE=/blog/{slug: the template needs"},
        {"[\n{\"loc\": \"/a\", \"date\": \"01/05/2026\"}]", "",
         "/a FILE:2: the date \"01/05/2026\" is ambiguous"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *result = read_registry(cases[i][0], cases[i][1]);
        g_autofree char *start = g_strndup(result, strlen(cases[i][2]));
        g_assert_cmpstr(start, ==, cases[i][2]);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/registry/reads", test_reads);
    g_test_add_func("/registry/messages-name-file-and-line", test_messages_name_file_and_line);
    return g_test_run();
}
