#include "model/source/declaration.h"
#include "model/source/names.h"

#include "model/json.h"

#include <string.h>

#define MAP(mappings) "{\"version\":3,\"sources\":[\"a.js\",null],\"mappings\":\"" mappings "\"}"
#define SECTION(line, column, map) "{\"offset\":{\"line\":" #line ",\"column\":" #column "},\"map\":" map "}"

static void append_number(GString *text, int number)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    unsigned bits = (unsigned)ABS(number) << 1 | (number < 0);
    do {
        g_string_append_c(text, digits[(bits & 31) | (bits > 31 ? 32 : 0)]);
        bits >>= 5;
    } while (bits > 0);
}

/* Of one source. `built` is in order. */
static ScSourceMap *map_of(const ScPosition *built, const ScPosition *original, int count,
                           const char *content)
{
    g_autoptr(GString) mappings = g_string_new(NULL);
    ScPosition last_built = {0};
    ScPosition last = {0};
    for (int i = 0; i < count; last = original[i], last_built = built[i], i++) {
        for (; last_built.line < built[i].line; last_built = (ScPosition){last_built.line + 1, 0})
            g_string_append_c(mappings, ';');
        if (mappings->len > 0 && mappings->str[mappings->len - 1] != ';')
            g_string_append_c(mappings, ',');
        append_number(mappings, built[i].column - last_built.column);
        append_number(mappings, 0);
        append_number(mappings, original[i].line - last.line);
        append_number(mappings, original[i].column - last.column);
    }
    g_autoptr(cJSON) json = cJSON_Parse("{\"version\":3,\"sources\":[\"a\"]}");
    sc_json_add_string(json, "mappings", mappings->str);
    cJSON_AddItemToArray(cJSON_AddArrayToObject(json, "sourcesContent"), sc_json_text(content));
    g_autofree char *text = cJSON_Print(json);
    return sc_source_map_parse(text, strlen(text));
}

static void test_finds_what_was_written(void)
{
    enum {
        COUNT = 2000
    };
    g_autoptr(GRand) random = g_rand_new_with_seed(7);
    ScPosition built[COUNT];
    ScPosition original[COUNT];
    ScPosition at = {0};
    for (int i = 0; i < COUNT; i++) {
        if (g_rand_int_range(random, 0, 20) == 0)
            at = (ScPosition){at.line + g_rand_int_range(random, 1, 4), 0};
        at.column += g_rand_int_range(random, 2, 5000);
        built[i] = at;
        original[i] = (ScPosition){g_rand_int_range(random, 0, 1000000), g_rand_int_range(random, 0, 200)};
    }
    g_autoptr(ScSourceMap) map = map_of(built, original, COUNT, NULL);
    for (int i = 0; i < 2 * COUNT; i++) {
        ScOriginal found;
        g_assert_true(
            sc_source_map_find(map, (ScPosition){built[i / 2].line, built[i / 2].column + i % 2}, &found));
        g_assert_cmpmem(&found.position, sizeof(ScPosition), &original[i / 2], sizeof(ScPosition));
        g_assert_cmpint(found.distance, ==, i % 2);
        g_assert_false(sc_source_map_find(map, (ScPosition){built[i / 2].line, 1}, &found));
    }
}

static void test_forms(void)
{
    static const struct {
        const char *map;
        ScPosition built;
        const char *want; /* NULL if the map is refused. */
    } cases[] = {
        {MAP("AACE"), {0, 5}, "a.js:1:2"},
        {MAP("AACE"), {1, 0}, ""},
        {MAP("AACE,E"), {0, 5}, ""},
        {MAP("ACAA"), {0, 0}, ""},
        {MAP("IACA,JACA"), {0, 1}, "a.js:2:0"},
        {")]}'\n" MAP("AACEA"), {0, 0}, "a.js:1:2"},
        {"{\"version\":3,\"sourceRoot\":\"/"
         "src\",\"sources\":[\"a.js\"],\"x_google_ignoreList\":[-1,0,9],\"mappings\":\"AAAA\"}",
         {0, 0},
         "/src/a.js:0:0 ignored"},
        {"{\"sections\":[" SECTION(0, 0, MAP("AACA")) "," SECTION(0, 9, MAP("CAEA;AACA")) "]}", {0, 9}, ""},
        {"{\"sections\":[" SECTION(0, 0, MAP("AACA")) "," SECTION(0, 9, MAP("CAEA;AACA")) "]}",
         {0, 10},
         "a.js:2:0"},
        {"{\"sections\":[" SECTION(0, 0, MAP("AACA")) "," SECTION(0, 9, MAP("CAEA;AACA")) "]}",
         {1, 0},
         "a.js:3:0"},
        {"{\"sections\":[" SECTION(-1, 0, MAP("AACA")) "]}", {0, 0}, NULL},
        {MAP("AACA;AA"), {0, 0}, NULL},
        {MAP("AACAAA"), {0, 0}, NULL},
        {MAP("AEAA"), {0, 0}, NULL},
        {MAP("AADA"), {0, 0}, NULL},
        {MAP("AAAg"), {0, 0}, NULL},
        {MAP("AAA+/////////D"), {0, 0}, NULL},
        {"<!doctype html>", {0, 0}, NULL},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(ScSourceMap) map = sc_source_map_parse(cases[i].map, strlen(cases[i].map));
        ScOriginal found;
        g_autofree char *got =
            map != NULL && sc_source_map_find(map, cases[i].built, &found)
                ? g_strdup_printf("%s:%d:%d%s", found.source, found.position.line, found.position.column,
                                  found.is_ignored ? " ignored" : "")
                : g_strdup(map != NULL ? "" : NULL);
        g_assert_cmpstr(got, ==, cases[i].want);
    }
}

static void test_refuses_millions_of_values(void)
{
    for (gint64 count = 1000; count <= 3000000; count *= 3000) {
        g_autoptr(GString) text = g_string_new("{\"version\":3,\"mappings\":\"\",\"names\":[0");
        for (int i = 0; i < count; i++)
            g_string_append(text, ",0");
        g_string_append(text, "]}");
        g_autoptr(ScSourceMap) map = sc_source_map_parse(text->str, text->len);
        g_assert_cmpint(map != NULL, ==, count == 1000);
    }
}

static void test_links(void)
{
    static const char *const cases[][2] = {
        {"a()\n//# sourceMappingURL=a.map", "a.map"},
        {"a();//@ sourceMappingURL=a.map\r\n\r\n//# debugId=1\n", "a.map"},
        {"//# sourceMappingURL=old.map\n//# sourceMappingURL=new.map\n", "new.map"},
        {"//# sourceMappingURL=library.map\na()", NULL},
        {"eval('a()//# sourceMappingURL=a.map')", NULL},
        {"", NULL},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *link = sc_source_map_link(cases[i][0], strlen(cases[i][0]));
        g_assert_cmpstr(link, ==, cases[i][1]);
    }
    g_autoptr(ScSourceMap) escaped =
        sc_source_map_from_data_url("data:application/json,%7B\"version\":3,\"mappings\":\"\"}");
    g_assert_nonnull(escaped);
    g_assert_null(sc_source_map_from_data_url("data:application/json;base64,"));
}

static void test_names(void)
{
    static const struct {
        const char *source, *path;
        bool is_foreign;
    } cases[] = {
        {"../../src/a.js", "src/a.js", false},
        {"a.vue?vue&type=script", "assets/a.vue", false},
        {"webpack://_N_E/./app/[id]/page.js", "app/[id]/page.js", false},
        {"webpack://@acme/shop/./src/a.js", "src/a.js", false},
        {"turbopack:///[project]/app/(shop)/page.js", "app/(shop)/page.js", false},
        {"file:///home/ann/my%20shop/a.js", "/home/ann/my shop/a.js", false},
        {"../@fs/home/ann/a.js", "/home/ann/a.js", false},
        {"../src/vendors/List.jsx", "src/vendors/List.jsx", false},
        {"../src/Vendor.js", "src/Vendor.js", false},
        {"vendor-3f2a.js", "assets/vendor-3f2a.js", true},
        {"../node_modules/react/index.js", "node_modules/react/index.js", true},
        {"webpack://shop/webpack/bootstrap", "webpack/bootstrap", true},
        {"turbopack:///[turbopack]/browser/runtime.ts", "[turbopack]/browser/runtime.ts", true},
        {"<stdin>", "<stdin>", true},
        {"", "", true},
    };
    g_autoptr(ScUrl) base = sc_url_parse("http://shop.example/assets/app.js.map");
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *path = sc_source_path(cases[i].source, base);
        g_assert_cmpstr(path, ==, cases[i].path);
        g_assert_cmpint(sc_source_is_foreign(path), ==, cases[i].is_foreign);
    }
}

/* The served rule is "a{margin:.5px}", and its map names the source's start for the rule. */
static void test_declarations(void)
{
    static const struct {
        const char *source;
        ScPosition named; /* For the declaration, if its line is not negative. */
        int line;         /* Or -1. */
    } cases[] = {
        {"a {\n margin: $m }", {1, 1}, 1},
        {"a {\n @apply m-1 }", {1, 8}, 1},
        {"a {\n #{$side}: 1px }", {1, 1}, 1},
        {"b {\n #{$side}-top: 1px }", {1, 1}, -1},
        {NULL, {4, 2}, 4},
        {NULL, {0, 0}, -1},
        {NULL, {-1, 0}, -1},
        {"@tailwind utilities;\na { margin: 0 }", {0, 0}, -1},
        {"a {\n top: 0;\n margin: $m }", {0, 0}, 2},
        {"a {\n /* margin: 0; } */\n // it's }\n content: '}';\n margin: $m;\n b { margin: 0 } }",
         {-1, 0},
         4},
        {"a {\n margin: 0 }\na {\n margin: 0.5px }", {-1, 0}, 3},
        {"a {\n margin: 0 }\na {\n margin: $m }", {-1, 0}, -1},
        {"a {\n margin: 0;\n margin-top: $m }", {-1, 0}, -1},
        {"a { top: 0 }\nb { margin: .5px }", {-1, 0}, -1},
    };
    const ScDeclaration declaration = {"margin", ".5px", {0, 2}, {0, 0}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(ScSourceMap) map =
            map_of((ScPosition[]){declaration.rule, declaration.position},
                   (ScPosition[]){{0, 0}, cases[i].named}, cases[i].named.line < 0 ? 1 : 2, cases[i].source);
        ScOriginal found;
        g_assert_cmpint(sc_declaration_find(map, &declaration, &found) ? found.position.line : -1, ==,
                        cases[i].line);
    }
}

static void test_drift(void)
{
    g_autoptr(ScSourceMap) map = map_of(&(ScPosition){0, 100}, &(ScPosition){1, 1}, 1, "a {\n margin: $m }");
    ScOriginal found;
    g_assert_true(sc_declaration_find(map, &(ScDeclaration){"margin", "0", {0, 103}, {0, 101}}, &found));
    g_assert_false(sc_declaration_find(map, &(ScDeclaration){"padding", "0", {0, 103}, {0, 101}}, &found));
    g_assert_false(sc_declaration_find(map, &(ScDeclaration){"margin", "0", {0, 111}, {0, 109}}, &found));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/source/finds-what-was-written", test_finds_what_was_written);
    g_test_add_func("/source/forms-and-damage", test_forms);
    g_test_add_func("/source/refuses-millions-of-values", test_refuses_millions_of_values);
    g_test_add_func("/source/links", test_links);
    g_test_add_func("/source/names", test_names);
    g_test_add_func("/source/declarations", test_declarations);
    g_test_add_func("/source/map-that-is-a-little-off", test_drift);
    return g_test_run();
}
