/* Any robots.txt can be read, and none can disallow itself. The input's end doubles as the path to test. */
#include "sitemap/robots.h"

#include <stdint.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autoptr(GString) text = g_string_new("User-agent: *\nDisallow: /");
    g_string_append_len(text, (const char *)data, (gssize)size);
    g_autoptr(ScRobots) robots = sc_robots_parse(text->str, text->len);
    g_autoptr(ScUrl) itself = sc_url_parse("http://shop.example/robots.txt");
    g_assert_true(sc_robots_allows(robots, itself));
    g_autoptr(ScUrl) url = sc_url_resolve(itself, text->str + text->len - MIN(size, 32));
    if (url != NULL)
        sc_robots_allows(robots, url);
    return 0;
}
