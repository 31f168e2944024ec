/* No netlify.toml or _headers gives a header that could break an answer. The input is read as both, and as a
 * function's code. */
#include "serve/netlify/functions.h"
#include "serve/netlify/headers.h"
#include "serve/netlify/matching.h"
#include "serve/netlify/toml.h"

#include <stdint.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autofree char *text = g_utf8_make_valid(size > 0 ? (const char *)data : "", (gssize)size);
    g_autoptr(GPtrArray) warnings = g_ptr_array_new_with_free_func(g_free);
    ScRuleFile file = {"file", warnings};
    g_autoptr(cJSON) config = sc_toml_parse(text, file.name, NULL);

    g_autoptr(GPtrArray) redirects = sc_redirects_new();
    sc_redirects_read_tables(redirects, sc_json_get(config, "redirects"), file);
    sc_redirects_drop_repeats(redirects);
    g_free(sc_redirects_match(redirects, &(ScServerRequest){.path = "/a/b", .query = "id=1"}, false).target);

    g_autoptr(GPtrArray) routes = sc_function_routes_find(config, NULL);
    sc_function_routes_read_code(routes, text, (ScFunctionRoute){0});
    sc_function_route_for(routes, "/a/b");

    g_autoptr(GPtrArray) rules = sc_header_rules_new();
    sc_header_rules_read_lines(rules, text, file);
    sc_header_rules_read_tables(rules, sc_json_get(config, "headers"), file);
    g_autoptr(cJSON) headers = sc_header_rules_match(rules, "/a/b");
    for (const cJSON *header = headers->child; header != NULL; header = header->next) {
        for (const char *at = header->string; *at != '\0'; at++)
            g_assert_true(g_ascii_isgraph(*at) && *at != ':');
        for (const char *at = header->valuestring; *at != '\0'; at++)
            g_assert_false(g_ascii_iscntrl(*at));
    }
    return 0;
}
