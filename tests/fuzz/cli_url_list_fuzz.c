/* Any text is refused with a message that names the file, or gives http(s) URLs. */
#include "cli/commands/url_list.h"

#include <stdint.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autofree char *text = g_utf8_make_valid(size > 0 ? (const char *)data : "", (gssize)size);
    g_autoptr(ScUrl) start = sc_url_parse("https://shop.example/docs/");
    g_autoptr(GError) error = NULL;
    g_autoptr(GPtrArray) urls = sc_url_list_parse(text, "pages.csv", start, &error);
    if (urls == NULL) {
        g_assert_true(g_str_has_prefix(error->message, "pages.csv:"));
        return 0;
    }
    g_assert_true(error == NULL && urls->len > 0);
    for (guint i = 0; i < urls->len; i++)
        g_assert_true(g_str_has_prefix(((const ScUrl *)urls->pdata[i])->href, "http"));
    return 0;
}
