#include "model/pairing/generated.h"

#include <stdbool.h>
#include <string.h>

#define BUILDS 4000
#define HEX "0123456789abcdef"
#define BASE32 "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567"
#define BASE36 "0123456789abcdefghijklmnopqrstuvwxyz"
#define LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
#define BASE62 LETTERS "0123456789"
#define BASE64 BASE62 "-_"

typedef char *(*Fold)(const char *text);

/* In `shape`, each * is a character of `alphabet`, and each + a letter or digit. */
typedef struct {
    const char *shape;
    const char *alphabet;
    int misses_per_mille; /* Allowed where a hash can spell a name, as "portrait" is valid base64. */
} Format;

static char *fold_a_build(Fold fold, const Format *format, GRand *random)
{
    g_autofree char *name = g_strdup(format->shape);
    for (char *at = strpbrk(name, "*+"); at != NULL; at = strpbrk(at + 1, "*+")) {
        const char *alphabet = *at == '*' ? format->alphabet : BASE62;
        *at = alphabet[g_rand_int_range(random, 0, (gint32)strlen(alphabet))];
    }
    return fold(name);
}

static void expect_builds_alike(Fold fold, const Format *formats, size_t count)
{
    for (const Format *format = formats; format < formats + count; format++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(1);
        int misses = 0;
        for (int i = 0; i < BUILDS; i++) {
            g_autofree char *first = fold_a_build(fold, format, random);
            g_autofree char *second = fold_a_build(fold, format, random);
            misses += !g_str_equal(first, second);
        }
        g_test_message("%s: %d of %d pairs of builds differ", format->shape, misses, BUILDS);
        if (misses * 1000 > format->misses_per_mille * BUILDS)
            g_test_fail();
    }
}

static void test_builds_of_a_file_fold_alike(void)
{
    static const Format formats[] = {
        {"/assets/index-********.js", BASE64, 0},
        {"/assets/guide_intro.md.********.lean.js", BASE64, 0},
        {"Failed to fetch dynamically imported module: http://a.example/assets/About-********.js", BASE64, 0},
        {"/index-********.js", BASE64, 2},
        {"/assets/hero-wide-********.png", BASE64, 2},
        {"/_nuxt/********.js", BASE64, 0},
        {"/_app/immutable/nodes/2.********.js", BASE64, 0},
        {"/_astro/hero.********_Z++++++.webp", BASE64, 0},
        {"/_astro/hero.********_+++++.webp", BASE64, 0},
        {"/static/js/main.********.js", HEX, 0},
        {"/static/js/2.********.chunk.js", HEX, 0},
        {"/app.******.js", HEX, 0},
        {"/logo.********.svg", HEX, 0},
        {"/app-********************.js", HEX, 0},
        {"/_next/static/chunks/app/page-****************.js", HEX, 0},
        {"/_next/static/chunks/****************.js", HEX, 0},
        {"/_next/static/chunks/src_app_page_tsx_********._.js", HEX, 0},
        {"/_next/static/chunks/0************.js", BASE36 "_-~.", 0},
        {"/_next/static/*********************/_buildManifest.js", BASE64, 0},
        {"/_next/image?url=%2F_next%2Fstatic%2Fmedia%2Fhero.********.png&w=640&q=75", HEX, 0},
        {"/chunk-********.js", BASE32, 0},
        {"/css/main.min.****************************************************************.css", HEX, 0},
        {"/images/hero_hu_****************.webp", HEX, 0},
        {"/app.js?v=********", BASE64, 0},
        {"/app.js?********", HEX, 0},
    };
    expect_builds_alike(sc_stable_subject, formats, G_N_ELEMENTS(formats));
}

/* compare/class-names needs most of a page's names to differ, so a few misses do no harm. */
static void test_builds_of_a_class_fold_alike(void)
{
    static const Format formats[] = {
        {"Home_main__*****", BASE64, 0},
        {"page-module__******__main", BASE64, 0},
        {"_title_*****_12", BASE36, 0},
        {"docTitle_****", BASE64, 5},
        {"title_****", BASE64, 120},
        {"sc-******", LETTERS, 0},
        {"Button__Wrapper-sc-******-0", BASE36, 0},
        {"******", LETTERS, 30},
        {"css-*******", BASE36, 0},
        {"css-******-MuiButton-root", BASE36, 0},
        {"svelte-******", BASE36, 0},
    };
    expect_builds_alike(sc_stable_class, formats, G_N_ELEMENTS(formats));
}

static void expect_pairs(Fold fold, const char *const (*pairs)[2], size_t count, bool alike)
{
    for (size_t i = 0; i < count; i++) {
        g_autofree char *first = fold(pairs[i][0]);
        g_autofree char *second = fold(pairs[i][1]);
        if (g_str_equal(first, second) != alike)
            g_test_fail_printf("%s folds to \"%s\", and %s to \"%s\"", pairs[i][0], first, pairs[i][1],
                               second);
    }
}

static void test_origins_and_places_do_not_count(void)
{
    static const char *const pairs[][2] = {
        {"http://localhost:3000/a.png", "https://shop.example/a.png"},
        {"Error at http://a.example/app.js:10:5", "Error at https://b.example:8443/app.js:212:17"},
        {"Unexpected token at line 3", "Unexpected token at line 40"},
        {"TypeError: e.map is not a function", "TypeError: t.map is not a function"},
        {"Timed out after 3012 ms", "Timed out after 2998 ms"},
    };
    expect_pairs(sc_stable_subject, pairs, G_N_ELEMENTS(pairs), true);
}

static void test_names_by_people_stay_distinct(void)
{
    static const char *const pairs[][2] = {
        {"/hero-wide.png", "/hero-tall.png"},
        {"/assets/hero-portrait.png", "/assets/hero-vertical.png"},
        {"/photo-01.jpg", "/photo-02.jpg"},
        {"/team-photo-01.jpg", "/team-photo-02.jpg"},
        {"/team-Margaret.jpg", "/team-Caroline.jpg"},
        {"/trip-IMG_2041.jpg", "/trip-IMG_2042.jpg"},
        {"/card-1200x630.png", "/card-1200x675.png"},
        {"/report-20261224.pdf", "/report-20261225.pdf"},
        {"/blog/post-one", "/blog/post-two"},
        {"/products/12345678", "/products/12345679"},
        {"/assets/js/checkout.js", "/assets/js/calendar.js"},
        {"/js/app-settings.js", "/js/app-checkout.js"},
        {"/assets/Cart-B4x9Qz1a.js", "/assets/Home-B4x9Qz1a.js"},
        {"/_astro/hero.Bx3_k-9z_Z1abcD.webp", "/_astro/logo.Bx3_k-9z_Z1abcD.webp"},
        {"/_next/image?url=%2Fhero.png&w=640", "/_next/image?url=%2Flogo.png&w=640"},
        {"/%E6%97%A5.png", "/%E6%9C%AC.png"},
        {"Minified React error #418", "Minified React error #423"},
        {"Cannot read properties of null (reading 'userId')",
         "Cannot read properties of null (reading 'postId')"},
    };
    expect_pairs(sc_stable_subject, pairs, G_N_ELEMENTS(pairs), false);
}

static void test_classes_by_people_stay_distinct(void)
{
    static const char *const pairs[][2] = {
        {"card__title", "card__image"},
        {"card__body", "card__head"},
        {"card__img", "card__cta"},
        {"btn--primary", "btn--danger"},
        {"nav_item", "nav_link"},
        {"header", "footer"},
        {"bg-red-500", "bg-red-600"},
        {"md:w-1/2", "md:w-1/3"},
        {"text-2xl", "text-3xl"},
        {"Home_main__aB3dE", "Home_grid__aB3dE"},
        {"docTitle_xLCN", "docFooter_xLCN"},
        {"_title_1x2y3_12", "_intro_1x2y3_12"},
    };
    expect_pairs(sc_stable_class, pairs, G_N_ELEMENTS(pairs), false);
}

static void test_bare_names(void)
{
    static const char *const cases[][2] = {
        {"__Inter_aaf875", "Inter"},
        {"__Inter_123456", "Inter"},
        {"NotoSansJP-Regular", "NotoSansJP-Regular"},
        {"/a/hero-1200x630.png?v=2", "hero"},
        {"/assets/hero-Bx-9_Qz1.png", "hero"},
        {"/hero_AbCdEfGh.png", "hero"},
        {"/a1b2c3d4-hero.webp", "hero"},
        {"/hero-bg-light.png", "hero-bg-light"},
        {"/img/top-banner2.png", "top"},
        {"/assets/logo-strength.png", "logo-strength"},
        {"data:image/png;base64,AAAA", "inline"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *name = sc_bare_name(cases[i][0]);
        g_assert_cmpstr(name, ==, cases[i][1]);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/generated/origins-and-places-do-not-count", test_origins_and_places_do_not_count);
    g_test_add_func("/generated/names-by-people-stay-distinct", test_names_by_people_stay_distinct);
    g_test_add_func("/generated/classes-by-people-stay-distinct", test_classes_by_people_stay_distinct);
    g_test_add_func("/generated/builds-of-a-file-fold-alike", test_builds_of_a_file_fold_alike);
    g_test_add_func("/generated/builds-of-a-class-fold-alike", test_builds_of_a_class_fold_alike);
    g_test_add_func("/generated/bare-names", test_bare_names);
    return g_test_run();
}
