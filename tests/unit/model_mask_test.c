/* What counts as a key or a token. */
#include "model/secrets/mask.h"

#include <string.h>

static void test_tokens_are_masked(void)
{
    /* The text before a token, the token, and the text after it. */
    static const char *const cases[][3] = {
        {"API key: ", "live_51Zr8KdW3vYqT7uXn2", ""},
        {"\"live_", "51Zr8KdW3vYqT7uXn2", "\" is gone."},
        {"https://shop.example/invite/", "9c1a2b3c4d5e6f70819abd", ""},
        {"/files/", "ghp_aB3dE5fG7hI9jK1lM2nO3pqR5sT7uV9wX1yZ", "/logo.png"},
        {"https://shop.example/map.js?key=", "abcd1234efgh", "&zoom=2"},
        {"/next?to=%2Finvite%2F", "9c1a2b3c4d5e6f70819abd", ""},
        {"/notes/packing-list-", "0f3a9c61c07be25d0c1f7a93bea41be6", ""},
        {"Bearer ", "eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiJtb3JhZyJ9.c2lnbmVk", ", refused"},
        {"", "AKIAEXAMPLEEXAMPLE77", " was refused"},
        {"", "sk_test_onlyplainletters", "."},
        {"Your code is ", "Zx9-kQ2_mB7vT-4pLw8_Rn3YcH", ""},
        {"Your code is ", "qXvRtZpLmKwNbJhGfDsQ", ""},
        {"{\"token\":\"", "3f2504e0-4f89-41d3-9a0c-0305e82c3301", "\"}"},
        {"https://bot:", "7Hq2Lm9Xz4Kp8Wv3Rt6Y", "@shop.example/"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *text = g_strconcat(cases[i][0], cases[i][1], cases[i][2], NULL);
        g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, cases[i][1], -1);
        g_autofree char *wanted = g_strdup_printf("%s[masked-%.8s]%s", cases[i][0], digest, cases[i][2]);
        g_autofree char *masked = sc_mask_text(text);
        g_assert_cmpstr(masked, ==, wanted);
        g_autofree char *again = sc_mask_text(masked);
        g_assert_cmpstr(again, ==, masked);
    }
}

static void test_names_stay(void)
{
    static const char *const texts[] = {
        "https://5f3a9c61c07be25d0c1f7a93--shop.netlify.app/teas",
        "/static/js/main.8f3a9c61c07be25d0c1f.chunk.js:12",
        "/_next/static/Zx9kQ2mB7vT4pLw8Rn3Yc/_buildManifest.js",
        "/files/report-8f3a9c61c07be25d0c1f.pdf",
        "/app.css?v=8f3a9c61c07be25d0c1f7a93",
        "/orders/3f2504e0-4f89-41d3-9a0c-0305e82c3301",
        "/phones/iphone-15-pro-max-256gb-2024",
        "Either a hash ('sha256-47DEQpj8HBSa+/TImW+5JCeuQeRkm5NMpJWZG3hSuFU=') or a nonce is required",
        "document.getElementsByTagNameNS is not a function",
        "toBase64EncodedString2 of XMLHttpRequestUpload, or WebGL2RenderingContext",
        "drawFocusIfNeeded, FontFaceSetEventMap and getJSDocReturnTag",
        "net::ERR_HTTP2_PROTOCOL_ERROR",
        "Missing key: checkout_step2_title",
        "Unexpected token 'undefined' in JSON, key internationalization",
        "button.Button_primary__x7K2p, div.ProductCard-module__aB3xYz__title",
        "/wiki/%E6%97%A5%E6%9C%AC%E8%AA%9E%E3%81%AE%E3%83%9A",
        "Order 12345678901234567890, id a41be6c2087d",
        "Donaudampfschifffahrtsgesellschaft",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
        g_autofree char *masked = sc_mask_text(texts[i]);
        g_assert_cmpstr(masked, ==, texts[i]);
    }
}

static void test_random_tokens_are_rarely_missed(void)
{
    static const char *const alphabets[] = {"0123456789abcdef", G_CSET_a_2_z G_CSET_DIGITS,
                                            G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS,
                                            G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "-_"};
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (size_t i = 0; i < G_N_ELEMENTS(alphabets); i++) {
        unsigned missed = 0;
        for (int round = 0; round < 1000; round++) {
            char token[33] = {0};
            for (size_t n = 0; n + 1 < sizeof token; n++)
                token[n] = alphabets[i][g_rand_int_range(random, 0, (int)strlen(alphabets[i]))];
            g_autofree char *masked = sc_mask_text(token);
            missed += !sc_text_is_masked(masked);
        }
        g_test_message("Missed %u of 1000 from %s", missed, alphabets[i]);
        g_assert_cmpuint(missed, <=, 10);
    }
}

static void test_page_keeps_its_address_only_if_asked(void)
{
    const char *url = "https://shop.example/invite/9c1a2b3c4d5e6f70819abd";
    g_autoptr(ScRun) run = sc_run_new();
    const ScPage *page = sc_run_add_page(run, url);
    sc_run_add_skipped(run, "https://shop.example/leave/8f3a9c61c07be25d0c1f", SC_SKIP_LIMIT);
    sc_run_add_finding(
        run, &(ScFinding){.rule = "a/b", .page = url, .message = url, .detail = "7Hq2Lm9Xz4Kp8Wv3Rt6Y"});
    const ScFinding *finding = &g_array_index(run->findings, ScFinding, 0);
    sc_mask_run(run, true);
    g_assert_cmpstr(page->url, ==, url);
    g_assert_true(finding->page == page->url && sc_text_is_masked(finding->detail));
    g_assert_true(sc_text_is_masked(g_array_index(run->skipped, ScSkipped, 0).url));
    sc_mask_run(run, false);
    g_assert_true(finding->page == page->url && sc_text_is_masked(page->url));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_set_nonfatal_assertions();
    g_test_add_func("/mask/tokens-are-masked", test_tokens_are_masked);
    g_test_add_func("/mask/names-stay", test_names_stay);
    g_test_add_func("/mask/random-tokens-are-rarely-missed", test_random_tokens_are_rarely_missed);
    g_test_add_func("/mask/page-keeps-its-address-only-if-asked", test_page_keeps_its_address_only_if_asked);
    return g_test_run();
}
