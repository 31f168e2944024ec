#include "model/known.h"

/* Both lists are URLs or paths with spaces between them. */
static void expect(bool (*recognises)(const ScUrl *url), const char *hits, const char *near_misses)
{
    g_autoptr(ScUrl) base = sc_url_parse("https://shop.example/");
    for (int wanted = 0; wanted <= 1; wanted++) {
        g_auto(GStrv) texts = g_strsplit(wanted ? hits : near_misses, " ", -1);
        for (char **text = texts; *text != NULL; text++) {
            g_autoptr(ScUrl) url = sc_url_resolve(base, *text);
            if (recognises(url) != wanted)
                g_test_fail_printf("%s is %s", *text, wanted ? "missed" : "a false alarm");
        }
    }
}

static void test_sign_out(void)
{
    expect(
        sc_url_is_sign_out,
        "/logout /log-out/ /signout /users/sign_out /account/logout.php?x=1 /Account/LogOff /#/logout "
        "/#!logout "
        "/wp-login.php?action=logout&nonce=1 /?logout=1 /api/auth/signout /user-logout /doLogout /logout-all",
        "/blog/how-to-logout-safely /logout-explained /docs/auth#logout /catalog-out /blogout /login "
        "/design-office");
}

static void test_sign_in(void)
{
    expect(sc_url_is_sign_in,
           "/login /users/sign_in?next=/ /wp-login.php /#/signin https://vercel.com/sso-api?url=x "
           "https://app.netlify.com/edge-access https://login.shop.example/ /oauth2/authorize",
           "/ /blog/login-forms-done-right /authors/ann /lessons /catalog-in /?from=/login");
}

static bool is_noise_for(const ScUrl *url, const char *site)
{
    g_autoptr(ScUrl) start = sc_url_parse(site);
    return sc_url_is_noise(url, start);
}

static bool is_noise_for_a_shop(const ScUrl *url)
{
    return is_noise_for(url, "https://shop.example/");
}

static bool is_noise_for_a_service(const ScUrl *url)
{
    return is_noise_for(url, "https://www.hotjar.com/");
}

static void test_noise(void)
{
    expect(is_noise_for_a_service, "//vercel.live/feedback.js //www.hotjar.com/favicon.ico",
           "//www.hotjar.com/app.js //static.hotjar.com/app.js");
    expect(is_noise_for_a_shop,
           "/favicon.ico /app.js.map /.netlify/scripts/cdp /_vercel/insights/script.js /@vite/client "
           "https://www.googletagmanager.com/gtag/js https://vercel.live/feedback.js "
           "https://widget.intercom.io/w",
           "/app.js /map /.netlify/images?url=/a.png /.netlify/functions/cart /analytics/chart.js "
           "https://notgoogletagmanager.com/a.js https://hotjar.com.shop.example/a.js");
}

static void test_preview(void)
{
    expect(sc_url_is_preview,
           "//deploy-preview-12--shop.netlify.app //5f3e9a1b2c4d6e7f8a9b0c1d--shop.netlify.app "
           "//shop-git-fix-team.vercel.app //shop-k3j9x2m1q-team.vercel.app //1a2b3c4d.shop.pages.dev "
           "//new-cart.shop.pages.dev //1a2b3c4d-shop.team.workers.dev //deploy-preview-12.shop.example "
           "//shop--cart-x8k2m1qa.web.app //shop-pr-12.onrender.com //pr-12.d1abc.amplifyapp.com",
           "/ //shop.netlify.app //shop.vercel.app //shop.pages.dev //xn--bcher-kva.example "
           "//my-portfolio-site.vercel.app //my-covid2019-map.vercel.app //shop.team.workers.dev //web.dev "
           "//shop.web.app //shop.onrender.com //pr-12.shop.example");
}

static void test_two_names_of_one_deploy(void)
{
    static const struct {
        const char *checked;
        const char *named;
        bool may_be_same;
    } cases[] = {
        {"5f3e9a1b2c4d6e7f8a9b0c1d--shop.netlify.app", "deploy-preview-12--shop.netlify.app", true},
        {"deploy-preview-13--shop.netlify.app", "deploy-preview-12--shop.netlify.app", false},
        {"shop-git-cart-team.vercel.app", "shop-k3j9x2m1q-team.vercel.app", true},
        {"shop-k3j9x2m1q-team.vercel.app", "shop-git-cart-team.vercel.app", true},
        {"shop-a1b2c3d4e-team.vercel.app", "shop-k3j9x2m1q-team.vercel.app", false},
        {"shop-team.vercel.app", "shop-k3j9x2m1q-team.vercel.app", false},
        {"cart.shop.pages.dev", "1a2b3c4d.shop.pages.dev", true},
        {"cart.shop.pages.dev", "1a2b3c4d.blog.pages.dev", false},
        {"cart-shop.team.workers.dev", "1a2b3c4d-shop.team.workers.dev", true},
        {"shop.team.workers.dev", "1a2b3c4d-shop.team.workers.dev", false},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(ScUrl) checked = sc_url_from_user(cases[i].checked, NULL);
        g_autoptr(ScUrl) named = sc_url_from_user(cases[i].named, NULL);
        if (sc_url_may_be_same_deploy(named, checked) != cases[i].may_be_same)
            g_test_fail_printf("%s on %s", cases[i].named, cases[i].checked);
    }
}

static void test_loopback(void)
{
    expect(sc_url_is_loopback, "//localhost:3000 //app.localhost //127.0.0.2 //[::1] //0.0.0.0",
           "/ //localhost.example //127.example //notlocalhost //192.0.2.1");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/known/sign-out", test_sign_out);
    g_test_add_func("/known/sign-in", test_sign_in);
    g_test_add_func("/known/noise", test_noise);
    g_test_add_func("/known/preview", test_preview);
    g_test_add_func("/known/two-names-of-one-deploy", test_two_names_of_one_deploy);
    g_test_add_func("/known/loopback", test_loopback);
    return g_test_run();
}
