/* Borrows the browsers. Their loader stops the job if it cannot go on. */
#include "browser/pool/scripts.h"
#include "checks/registry.h"
#include "engine/stages/stages.h"
#include "model/secrets/redact.h"
#include "model/text.h"

#include <string.h>

static void on_notice(const char *text, bool is_detail, void *data)
{
    const ScEngine *engine = data;
    /* A script's exception may quote the page. */
    g_autofree char *shown = g_strdup(text);
    sc_secrets_hide(engine->run->secrets, shown);
    sc_engine_notify(engine, is_detail ? SC_NOTICE_DETAIL : SC_NOTICE_TROUBLE, "%s", shown);
}

static void on_fatal(ScErrorCode code, const char *message, void *engine)
{
    g_autoptr(GError) error = g_error_new_literal(SC_ERROR, (int)code, message);
    sc_engine_fail(engine, error);
}

/* Behind a proxy the browser resolves no names, and rules of the user's own would clash with ours. */
static bool can_block_by_name(const ScJob *job)
{
    static const char *const variables[] = {"all_proxy", "http_proxy", "https_proxy",
                                            "ALL_PROXY", "HTTP_PROXY", "HTTPS_PROXY"};
    for (size_t i = 0; i < G_N_ELEMENTS(variables); i++) {
        if (!sc_text_is_blank(g_getenv(variables[i])))
            return false;
    }
    for (char **argument = job->browser_args; argument != NULL && *argument != NULL; argument++) {
        if (sc_text_matches(*argument, "^--(proxy-|host-(resolver-)?rules)"))
            return false;
    }
    return job->block_third_party && job->cdp_urls == NULL;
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

/* A cookie goes to every port of its host, but the user's are for one origin, and never for the other site.
 */
static bool binds_cookies(const ScEngine *engine)
{
    bool shares_host = engine->side_count > 1 && engine->job->reference.snapshot == NULL &&
                       g_str_equal(engine->sides[SC_SIDE_CHECKED].site.start->host,
                                   engine->sides[SC_SIDE_REFERENCE].site.start->host);
    bool binds = false;
    for (int side = 0; side < engine->side_count; side++) {
        const ScCredentials *credentials = engine->sides[side].site.credentials;
        binds |= credentials->site_password != NULL || (shares_host && !sc_credentials_is_empty(credentials));
        for (guint i = 0; i < credentials->cookies->len; i++)
            binds |= ((const ScCookie *)credentials->cookies->pdata[i])->domain == NULL;
    }
    return binds && engine->job->cdp_urls == NULL;
}

static char **browser_arguments(const ScJob *job, const ScLoadSettings *load)
{
    g_autoptr(GStrvBuilder) arguments = g_strv_builder_new();
    if (load->browser_blocks_hosts) {
        g_autofree char *rules = resolver_rules(load->allowed_hosts);
        g_strv_builder_add(arguments, rules);
    }
    /* The setting on each tab does not reach its workers. */
    if (job->load.insecure)
        g_strv_builder_add(arguments, "--ignore-certificate-errors");
    if (load->binds_cookies)
        g_strv_builder_add(arguments, "--enable-features=EnablePortBoundCookies");
    if (job->browser_args != NULL)
        g_strv_builder_addv(arguments, (const char **)job->browser_args);
    return g_strv_builder_end(arguments);
}

/* Why the job cannot have the browser that it asks for, or NULL. */
static const char *find_objection(const ScJob *job)
{
    if (job->passes & SC_PASS_A11Y && sc_script_axe[0] == '\0')
        return "this build has no axe-core, which the a11y pass needs. Run scripts/setup, and build again";
    for (char **argument = job->browser_args; argument != NULL && *argument != NULL; argument++) {
        if (job->cdp_urls == NULL && sc_text_matches(*argument, "^--?remote-debugging-port"))
            return "--browser-arg: through --remote-debugging-port, any user of this machine could read the "
                   "browser's cookies. If you need the port, start the browser yourself and pass --cdp-url";
    }
    return NULL;
}

/* A lower --tabs is mostly meant to spare the machine, and that of a remote browser is not ours to judge. */
static unsigned resting_tabs(const ScJob *job)
{
    return job->gate && job->tabs == SC_MAX_TABS && job->cdp_urls == NULL ? SC_MAX_TABS : 0;
}

static void borrow_browsers(ScEngine *engine)
{
    const ScJob *job = engine->job;
    const char *objection = find_objection(job);
    if (objection != NULL) {
        on_fatal(SC_ERROR_INPUT, objection, engine);
        return;
    }
    engine->gatherers =
        engine->lists_only ? g_new0(char *, 1) : sc_rules_gatherers(job->passes, engine->side_count > 1);
    ScLoadSettings load = job->load;
    load.timeout_ms = (int)job->timeout_ms;
    load.login = sc_job_has_session(job) ? &job->login : NULL;
    load.login_origins = job->login.origins;
    load.traffic = engine->traffic;
    load.allowed_hosts = engine->allowed_hosts;
    load.browser_blocks_hosts = can_block_by_name(job);
    load.binds_cookies = binds_cookies(engine);
    load.gatherers = engine->gatherers;
    load.passes = job->passes;
    load.keeps_records = job->records_file != NULL;
    load.links_only = engine->lists_only;
    for (int side = 0; side < engine->side_count; side++)
        load.sites[side] = &engine->sides[side].site;
    engine->browser_arguments = browser_arguments(job, &load);
    engine->loader = sc_loader_new(engine->loop,
                                   &(ScPoolSettings){load, engine->fetcher, engine->browsers, job->tabs,
                                                     resting_tabs(job), job->cdp_urls, job->browser,
                                                     engine->browser_arguments, on_notice, on_fatal, engine});
}

const ScStage sc_stage_browsers = {.finish = borrow_browsers};
