/* No _redirects file and no request gives a target that could break a header, or pass for another host.
 * The input's first line is the request's path and query. */
#include "serve/redirects.h"

#include <stdint.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autofree char *text = g_strndup(size > 0 ? (const char *)data : "", size);
    size_t length = strcspn(text, "\n");
    g_autofree char *target = g_strdup_printf("/%.*s", (int)length, text);
    g_auto(GStrv) parts = g_strsplit(target, "?", 2);
    g_autoptr(ScRedirects) redirects = sc_redirects_parse(text + length, "_redirects");
    int status = 0;
    g_autofree char *answer =
        sc_redirects_match(redirects, &(ScRedirectRequest){parts[0], parts[1], false}, &status);
    if (answer == NULL)
        return 0;
    g_assert_true(status >= 200 && status <= 599);
    g_assert_true(answer[0] == '/' ? answer[1] != '/' : g_ascii_strncasecmp(answer, "http", 4) == 0);
    for (const char *at = answer; *at != '\0'; at++)
        g_assert_true(g_ascii_isgraph(*at) && *at != '\\');
    return 0;
}
