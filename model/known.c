#include "model/known.h"

#include "model/text.h"

#include <string.h>

static const char *const noisy_hosts[] = {
    /* Analytics and monitoring */
    "amplitude.com",
    "analytics.google.com",
    "bat.bing.com",
    "browser-intake-datadoghq.com",
    "clarity.ms",
    "cloudflareinsights.com",
    "fullstory.com",
    "goatcounter.com",
    "google-analytics.com",
    "googletagmanager.com",
    "heapanalytics.com",
    "hotjar.com",
    "hotjar.io",
    "hs-analytics.net",
    "hs-scripts.com",
    "i.posthog.com",
    "ingest.sentry.io",
    "matomo.cloud",
    "mc.yandex.ru",
    "mixpanel.com",
    "mxpnl.com",
    "nr-data.net",
    "plausible.io",
    "scorecardresearch.com",
    "segment.com",
    "segment.io",
    "simpleanalyticscdn.com",
    "stats.wp.com",
    "umami.is",
    "usefathom.com",
    "vercel-insights.com",
    "vercel-scripts.com",
    /* Ads */
    "ads-twitter.com",
    "ads.linkedin.com",
    "adsrvr.org",
    "amazon-adsystem.com",
    "analytics.tiktok.com",
    "buysellads.com",
    "carbonads.com",
    "carbonads.net",
    "connect.facebook.net",
    "criteo.com",
    "doubleclick.net",
    "ethicalads.io",
    "googleadservices.com",
    "googlesyndication.com",
    "outbrain.com",
    "snap.licdn.com",
    "taboola.com",
    /* Chat */
    "crisp.chat",
    "driftt.com",
    "intercom.io",
    "intercomcdn.com",
    "livechatinc.com",
    "tawk.to",
    "zdassets.com",
    /* Hosts' toolbars */
    "app.netlify.com",
    "vercel.live",
};

static const char *const noisy_paths[] = {
    "/.netlify/scripts/",
    "/_vercel/insights/",
    "/_vercel/speed-insights/",
    "/cdn-cgi/rum",
    "/cdn-cgi/zaraz/",
    "/cdn-cgi/challenge-platform/",
    "/@vite/",
    "/__vite_ping",
    "/__nextjs",
    "/_next/webpack-hmr",
    "/__webpack_hmr",
    "/sockjs-node",
    "/browser-sync/",
    "/livereload.js",
    "/__nuxt_devtools__",
    "/.well-known/appspecific/",
};

const char *const sc_security_headers[] = {"Content-Security-Policy", "X-Frame-Options",
                                           "X-Content-Type-Options", "Referrer-Policy", NULL};

bool sc_url_is_noise(const ScUrl *url, const ScUrl *site)
{
    for (size_t i = 0; i < G_N_ELEMENTS(noisy_hosts); i++) {
        if (sc_host_is_within(url->host, noisy_hosts[i]) && !sc_host_is_within(site->host, noisy_hosts[i]))
            return true;
    }
    for (size_t i = 0; i < G_N_ELEMENTS(noisy_paths); i++) {
        if (strstr(url->path, noisy_paths[i]) != NULL)
            return true;
    }
    return g_str_equal(url->path, "/favicon.ico") || g_str_has_suffix(url->path, ".map");
}

bool sc_url_text_is_noise(const char *href, const ScUrl *site)
{
    g_autoptr(ScUrl) url = sc_url_parse(href);
    return url != NULL && sc_url_is_noise(url, site);
}

bool sc_url_is_dev_servers(const ScUrl *url)
{
    /* Every request is asked about, and most are spared the expression. */
    return url->path[1] != '\0' && strchr("_@sb", url->path[1]) != NULL &&
           sc_text_matches(
               url->path,
               "^/(__nextjs|__vite|@vite/|__nuxt_devtools__|__webpack_hmr|sockjs-node/|browser-sync/)");
}

bool sc_url_is_sign_in(const ScUrl *url)
{
    g_autofree char *address = g_strconcat("/", url->host, url->path, "/", url->fragment, NULL);
    return sc_text_matches(
        address, "[/.](wp-)?((log|sign)[-_]?(in|on)|sso(-api)?|saml2?|o?auth2?|authorize|edge-access)"
                 "(/|\\.|\\?|$)");
}

bool sc_url_is_sign_out(const ScUrl *url)
{
    /* A whole segment or parameter, so that an article about logging out is still checked. */
    return sc_text_matches(sc_url_local(url),
                           "[/?&=!]([a-z]+[-_.]|do|user)?(log|sign)([-_]|%20)?(out|off)"
                           "([-_]?(all|confirm|everywhere|now|user))?(\\.[a-z]+)?([/?&=#;]|$)");
}

/* A host that always names one deploy. Vercel's nine characters are told from a word by their digits. */
static bool is_permalink(const char *host)
{
    return sc_text_matches(host,
                           "^[0-9a-f]{24}--|^[0-9a-f]{8}(\\.[^.]+\\.pages|-[^.]+\\.[^.]+\\.workers)\\.dev$|"
                           "^(?!.*-git-).+-(?=[a-z0-9]*\\d[a-z])[a-z0-9]{9}-[^.]+\\.vercel\\.app$");
}

bool sc_url_is_preview(const ScUrl *url)
{
    /* Every link is asked about, and most are spared the expressions. */
    const char *host = url->host;
    if (strstr(host, "--") == NULL && strstr(host, "pr-") == NULL &&
        !g_str_has_prefix(host, "deploy-preview-") && !g_str_has_suffix(host, ".vercel.app") &&
        !g_str_has_suffix(host, ".dev"))
        return false;
    return is_permalink(host) ||
           sc_text_matches(host,
                           "^deploy-preview-\\d+(--|\\.)|--[^.]+\\.(netlify|web)\\.app$|"
                           "-git-.+\\.vercel\\.app$|^[^.]+\\.[^.]+\\.pages\\.dev$|"
                           "(^|-)pr-\\d+\\.(onrender\\.com|up\\.railway\\.app|[^.]+\\.amplifyapp\\.com)$");
}

/* What the previews of one project have in common. Vercel shortens all but the end of its names. */
static const char *project_of(const char *host)
{
    return g_str_has_suffix(host, ".vercel.app") ? strrchr(host, '-') : strchr(host, '.');
}

bool sc_url_may_be_same_deploy(const ScUrl *url, const ScUrl *start)
{
    if (strstr(start->host, "--") != NULL)
        return is_permalink(start->host) && !is_permalink(url->host) &&
               sc_text_equal(strstr(start->host, "--"), strstr(url->host, "--"));
    /* A worker's alias is any word before the name that its versions have too. */
    if (g_str_has_suffix(url->host, ".workers.dev"))
        return is_permalink(url->host) && !is_permalink(start->host) &&
               g_str_has_suffix(start->host, strchr(url->host, '-'));
    return sc_url_is_preview(start) && is_permalink(start->host) != is_permalink(url->host) &&
           sc_text_equal(project_of(start->host), project_of(url->host));
}
