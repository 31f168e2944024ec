#include "engine/stages/enter.h"

#include "engine/stages/stages.h"
#include "model/identity.h"
#include "model/secrets/redact.h"
#include "model/text.h"

#include <string.h>

#define POLL_INTERVAL_MS 500
#define MAX_FORM_BYTES ((size_t)256 * 1024)

bool sc_site_move_to_twin(ScSite *site, const ScUrl *end)
{
    const ScUrl *start = site->start;
    bool is_same_service = (start->port == end->port && start->secure <= end->secure) ||
                           (start->port == 80 && end->port == 443 && end->secure);
    if (!is_same_service && !sc_credentials_is_empty(site->credentials))
        return false;
    g_autoptr(ScUrl) old = site->start;
    site->start = sc_url_on_origin(old, end->origin);
    return true;
}

static bool is_twin(const ScUrl *target, void *site)
{
    return sc_url_twin_origins(target, ((const ScSite *)site)->start);
}

static ScResponse *get_start(ScEngine *engine, ScSite *site, bool once)
{
    return sc_engine_fetch(engine, &(ScRequest){.url = site->start,
                                                .site = site,
                                                .accept = SC_ACCEPT_DOCUMENT,
                                                .max_body_bytes = MAX_FORM_BYTES,
                                                .once = once,
                                                .may_follow = is_twin,
                                                .data = site});
}

/* A site that wants a password, or has a bad certificate, is up: waiting would not help. */
static bool is_up(const ScResponse *response)
{
    int status = response->status;
    return (status > 0 && status < 400) || status == 401 || status == 403 ||
           response->failure == SC_FAILURE_CERTIFICATE;
}

static bool wait_for_site(ScEngine *engine, ScSite *site)
{
    const ScJob *job = engine->job;
    gint64 until_ms = sc_now_ms() + job->wait_for_site_ms;
    for (bool is_first = true;; is_first = false) {
        g_autoptr(ScResponse) response = get_start(engine, site, true);
        if (response == NULL || is_up(response))
            return response != NULL;
        g_autofree char *outcome = response->status != 0 ? g_strdup_printf("status %d", response->status)
                                                         : g_strdup(response->reason);
        if (sc_now_ms() >= until_ms)
            sc_engine_stop(engine,
                           "%s was still failing (%s) after %g s. Check the deploy or the dev server, or "
                           "raise --wait-for-site",
                           site->start->href, outcome, (double)job->wait_for_site_ms / 1000);
        else if (is_first)
            sc_engine_notify(engine, SC_NOTICE_STATUS, "Waiting for %s (%s).", site->start->href, outcome);
        if (!sc_engine_sleep(engine, POLL_INTERVAL_MS))
            return false;
    }
}

static void keep_cookies(ScSite *site, const ScResponse *response)
{
    for (guint i = 0; i < response->cookies->len; i++) {
        const char *header = response->cookies->pdata[i];
        g_autofree char *pair = g_strndup(header, strcspn(header, ";"));
        g_auto(GStrv) parts = g_strsplit(pair, "=", 2);
        if (g_strv_length(parts) == 2)
            sc_credentials_add_cookie(site->credentials, &(ScCookie){.name = g_strstrip(parts[0]),
                                                                     .value = g_strstrip(parts[1]),
                                                                     .http_only = true,
                                                                     .only_unlocks = true});
    }
}

static void post_password(ScEngine *engine, ScSite *site, const ScResponse *form)
{
    g_autofree char *escaped = g_uri_escape_string(site->credentials->site_password, NULL, FALSE);
    g_autofree char *fields = g_strconcat("password=", escaped, NULL);
    sc_traffic_count_sent(engine->traffic, site, &(ScOutgoing){.method = "POST", .url = form->url}, false);
    g_autoptr(ScResponse) answer = sc_engine_fetch(
        engine, &(ScRequest){.url = form->url, .site = site, .accept = SC_ACCEPT_DOCUMENT, .form = fields});
    if (answer != NULL && answer->cookies->len == 0)
        sc_engine_stop(engine,
                       "%s did not accept the password. Check --site-password (or SITECHECK_SITE_PASSWORD)",
                       site->start->origin);
    else if (answer != NULL)
        keep_cookies(site, answer);
}

/* Secrets never follow a redirect, so a site that has any must be found at its twin before they are sent. */
static void unlock(ScEngine *engine, ScSite *site)
{
    if (sc_credentials_is_empty(site->credentials))
        return;
    g_autoptr(ScResponse) response = get_start(engine, site, false);
    if (response == NULL || response->status == 0 || !sc_site_move_to_twin(site, response->url))
        return;
    g_autofree char *body = g_utf8_make_valid(response->body->str, (gssize)response->body->len);
    if (site->credentials->site_password != NULL &&
        sc_text_matches(body, "<input[^>]+(type|name)=[\"']?password"))
        post_password(engine, site, response);
}

void sc_stage_enter(ScEngine *engine)
{
    if (engine->job->wait_for_site_ms > 0 && !wait_for_site(engine, &engine->sides[SC_SIDE_CHECKED].site))
        return;
    for (int side = 0; side < engine->side_count; side++) {
        unlock(engine, &engine->sides[side].site);
        sc_secrets_add_credentials(engine->run->secrets, engine->sides[side].site.credentials);
    }
}
