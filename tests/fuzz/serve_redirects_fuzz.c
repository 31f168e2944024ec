/* No _redirects file and no request gives a target that could break a header, or pass for another host.
 * The input's first line is the request's path and query. */
#include "serve/netlify/matching.h"

#include <stdint.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autofree char *text = g_utf8_make_valid(size > 0 ? (const char *)data : "", (gssize)size);
    size_t length = strcspn(text, "\n");
    g_autofree char *target = g_strdup_printf("/%.*s", (int)length, text);
    g_auto(GStrv) parts = g_strsplit(target, "?", 2);
    g_autoptr(GPtrArray) warnings = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) redirects = sc_redirects_new();
    sc_redirects_read_lines(redirects, text + length, (ScRuleFile){"_redirects", warnings});
    ScRedirectMatch match = sc_redirects_match(
        redirects, &(ScServerRequest){.path = parts[0], .query = parts[1], .cookies = parts[1]}, false);
    g_autofree char *answer = match.target;
    if (answer == NULL)
        return 0;
    g_assert_true(match.rule->status >= 200 && match.rule->status <= 599);
    g_assert_true(answer[0] == '/' ? answer[1] != '/' : g_ascii_strncasecmp(answer, "http", 4) == 0);
    for (const char *at = answer; *at != '\0'; at++)
        g_assert_true(g_ascii_isgraph(*at) && *at != '\\');
    return 0;
}
