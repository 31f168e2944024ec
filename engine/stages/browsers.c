#include "engine/stages/browsers.h"

#include "cli/output/console.h"
#include "model/text.h"

#include <string.h>

static void on_notice(const char *text, G_GNUC_UNUSED void *data)
{
    sc_console_say("sitecheck: %s", text);
}

static void on_fatal(const GError *error, void *data)
{
    ScSession *session = data;
    if (session->ended == NULL)
        session->ended = g_error_copy(error);
}

/* Behind a proxy the browser resolves no names, and rules of the user's own would clash with ours. */
static bool can_block_by_name(const ScOptions *options)
{
    static const char *const variables[] = {"all_proxy", "http_proxy", "https_proxy",
                                            "ALL_PROXY", "HTTP_PROXY", "HTTPS_PROXY"};
    for (size_t i = 0; i < G_N_ELEMENTS(variables); i++) {
        if (!sc_text_is_blank(g_getenv(variables[i])))
            return false;
    }
    for (char **argument = options->browser_args; argument != NULL && *argument != NULL; argument++) {
        if (sc_text_matches(*argument, "^--(proxy-|host-(resolver-)?rules)"))
            return false;
    }
    return options->block_third_party && options->cdp_urls == NULL;
}

static char *resolver_rules(char *const *hosts)
{
    GString *rules = g_string_new("--host-resolver-rules=MAP * ~NOTFOUND");
    for (char *const *host = hosts; *host != NULL; host++) {
        g_autofree char *name = **host == '[' ? g_strndup(*host + 1, strlen(*host) - 2) : g_strdup(*host);
        g_string_append_printf(rules, ", EXCLUDE %s, EXCLUDE *.%s, EXCLUDE %s", name, name,
                               sc_host_without_www(*host));
    }
    return g_string_free(rules, FALSE);
}

static char **browser_arguments(const ScSession *session)
{
    const ScOptions *options = session->options;
    g_autoptr(GStrvBuilder) arguments = g_strv_builder_new();
    if (can_block_by_name(options)) {
        g_autofree char *rules = resolver_rules(session->allowed_hosts);
        g_strv_builder_add(arguments, rules);
    }
    /* The setting on each tab does not reach its workers. */
    if (options->insecure)
        g_strv_builder_add(arguments, "--ignore-certificate-errors");
    /* Otherwise a cookie goes to every port of its host. */
    if (!sc_credentials_is_empty(options->credentials) ||
        !sc_credentials_is_empty(options->compare_credentials))
        g_strv_builder_add(arguments, "--enable-features=EnablePortBoundCookies");
    if (options->browser_args != NULL)
        g_strv_builder_addv(arguments, (const char **)options->browser_args);
    return g_strv_builder_end(arguments);
}

ScLoader *sc_browsers_start(ScSession *session, bool links_only)
{
    const ScOptions *options = session->options;
    g_auto(GStrv) arguments = browser_arguments(session);
    session->sockets = sc_sockets_new(&session->loop, options->cdp_urls != NULL, options->insecure);
    ScLoaderSettings settings = {
        .pool = {session->sockets, options->tabs, options->cdp_urls, options->browser, arguments},
        .load = {.sites = {&session->site, session->reference.start != NULL ? &session->reference : NULL},
                 .timeout_ms = options->timeout_ms,
                 .wait_for = options->wait_for_selector,
                 .content_selector = options->content_selector,
                 .host_alias = options->host_alias,
                 .excludes = options->excludes,
                 .allowed_hosts = session->allowed_hosts,
                 .browser_blocks_hosts = can_block_by_name(options),
                 .include_subdomains = options->include_subdomains,
                 .links_only = links_only,
                 .mobile = options->mobile,
                 .insecure = options->insecure,
                 .cache_assets = options->cache_assets},
        .fetcher = session->fetcher,
        .throttle = &session->throttle,
        .on_notice = on_notice,
        .on_fatal = on_fatal,
        .data = session,
    };
    return sc_loader_new(&session->loop, &settings);
}

static bool robots_allow(const void *robots, const ScUrl *url)
{
    return sc_robots_allows(robots, url);
}

ScScope sc_browsers_scope(const ScSession *session, const ScSite *site, const char *prefix,
                          const ScRobots *robots)
{
    const ScOptions *options = session->options;
    return (ScScope){
        site,  prefix, options->excludes, options->include_subdomains, robots != NULL ? robots_allow : NULL,
        robots};
}
