/* Whatever parses as a URL keeps its spelling and its key when parsed again. */
#include "model/identity.h"
#include "model/known.h"

#include <stdint.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void expect_idempotent(const ScUrl *url)
{
    if (url == NULL)
        return;
    g_autoptr(ScUrl) again = sc_url_parse(url->href);
    g_assert_nonnull(again);
    g_assert_cmpstr(again->href, ==, url->href);
    for (int keep_query = 0; keep_query <= 1; keep_query++) {
        g_autofree char *key = sc_url_key(url, keep_query);
        g_autofree char *key_of_key = sc_url_text_key(key, keep_query);
        g_assert_cmpstr(key_of_key, ==, key);
    }
    g_assert_true(sc_url_similar_paths(url, again));
    g_assert_true(sc_url_is_sign_out(url) == sc_url_is_sign_out(again));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autoptr(GString) text = g_string_new_len((const char *)data, (gssize)size);
    g_autoptr(ScUrl) base = sc_url_parse("https://shop.example/a/b?c#d");
    g_autoptr(ScUrl) resolved = sc_url_resolve(base, text->str);
    expect_idempotent(resolved);
    g_autoptr(GError) error = NULL;
    g_autoptr(ScUrl) typed = sc_url_from_user(text->str, &error);
    g_assert_true((typed == NULL) == (error != NULL));
    expect_idempotent(typed);
    return 0;
}
