/* Gets into the sites: waits for one that is starting, and sends its password. */
#include "engine/stages/stages.h"
#include "model/identity.h"
#include "model/secrets/redact.h"
#include "model/text.h"

#include <string.h>

#define POLL_INTERVAL_MS 500
#define MAX_FORM_BYTES ((size_t)256 * 1024)

bool sc_site_move_to_similar_origin(ScSite *site, const ScUrl *end)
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

static bool is_similar_origin(const ScUrl *target, void *engine)
{
    return sc_url_similar_origins(target, sc_stage_side(engine)->site.start);
}

static void get_start(ScEngine *engine, bool once, ScResponseFunc *on_response)
{
    const ScSite *site = &sc_stage_side(engine)->site;
    ScRequest request = {.url = site->start,
                         .site = site,
                         .accept = SC_ACCEPT_DOCUMENT,
                         .max_body_bytes = MAX_FORM_BYTES,
                         .once = once,
                         .may_follow = is_similar_origin};
    sc_stage_fetch(engine, request, on_response);
}

/* A site that wants a password, or has a bad certificate, is up: waiting would not help. */
static bool is_up(const ScResponse *response)
{
    int status = response->status;
    return (status > 0 && status < 400) || status == 401 || status == 403 ||
           response->failure == SC_FAILURE_CERTIFICATE;
}

typedef struct {
    ScTimer *timer;
    gint64 until_ms;
    unsigned tries;
} Waiting;

static void on_polled(ScEngine *engine, const ScResponse *response)
{
    Waiting *waiting = engine->stage_state;
    const char *href = sc_stage_side(engine)->site.start->href;
    if (is_up(response)) {
        sc_stage_done(engine);
        return;
    }
    g_autofree char *outcome =
        response->status != 0 ? g_strdup_printf("status %d", response->status) : g_strdup(response->reason);
    if (sc_now_ms() >= waiting->until_ms)
        sc_engine_stop(engine,
                       "%s was still failing (%s) after %g s. Check the deploy or the dev server, or "
                       "raise --wait-for-site",
                       href, outcome, (double)engine->job->wait_for_site_ms / 1000);
    else if (waiting->tries++ == 0)
        sc_engine_notify(engine, SC_NOTICE_STATUS, "Waiting for %s (%s).", href, outcome);
    sc_timer_start(waiting->timer, POLL_INTERVAL_MS);
}

static void poll_site(void *engine)
{
    get_start(engine, true, on_polled);
}

static void start_waiting(ScEngine *engine)
{
    *(Waiting *)engine->stage_state = (Waiting){.timer = sc_timer_new(engine->loop, poll_site, engine),
                                                .until_ms = sc_now_ms() + engine->job->wait_for_site_ms};
    poll_site(engine);
}

static void finish_waiting(ScEngine *engine)
{
    sc_timer_free(((Waiting *)engine->stage_state)->timer);
}

const ScStage sc_stage_wait_for_site = {
    .state_size = sizeof(Waiting), .start = start_waiting, .finish = finish_waiting};

static void keep_cookies(ScSite *site, const ScResponse *response)
{
    SC_EACH_POINTER (const char, header, response->cookies) {
        g_autofree char *pair = g_strndup(header, strcspn(header, ";"));
        g_auto(GStrv) parts = g_strsplit(pair, "=", 2);
        if (g_strv_length(parts) == 2)
            sc_credentials_add_cookie(site->credentials, &(ScCookie){.name = g_strstrip(parts[0]),
                                                                     .value = g_strstrip(parts[1]),
                                                                     .http_only = true,
                                                                     .only_unlocks = true});
    }
}

static void on_password_answer(ScEngine *engine, const ScResponse *answer)
{
    ScSite *site = &sc_stage_side(engine)->site;
    const char *option = site == &engine->sides[SC_SIDE_REFERENCE].site
                             ? "--compare-site-password (or SITECHECK_COMPARE_SITE_PASSWORD)"
                             : "--site-password (or SITECHECK_SITE_PASSWORD)";
    if (answer->cookies->len == 0)
        sc_engine_stop(engine, "%s did not accept the password. Check %s", site->start->origin, option);
    keep_cookies(site, answer);
    sc_secrets_add_credentials(engine->run->secrets, site->credentials);
    sc_stage_done(engine);
}

static void on_start_page(ScEngine *engine, const ScResponse *response)
{
    ScSite *site = &sc_stage_side(engine)->site;
    const char *password = site->credentials->site_password;
    g_autofree char *body = g_utf8_make_valid(response->body->str, (gssize)response->body->len);
    if (response->status == 0 || !sc_site_move_to_similar_origin(site, response->url) || password == NULL ||
        !sc_text_matches(body, "<input[^>]+(type|name)=[\"']?password")) {
        sc_stage_done(engine);
        return;
    }
    g_autofree char *escaped = g_uri_escape_string(password, NULL, FALSE);
    g_autofree char *fields = g_strconcat("password=", escaped, NULL);
    sc_traffic_count_sent(engine->traffic, site, &(ScOutgoing){.method = "POST", .url = response->url},
                          false);
    ScRequest post = {.url = response->url, .site = site, .accept = SC_ACCEPT_DOCUMENT, .form = fields};
    sc_stage_fetch(engine, post, on_password_answer);
}

/* Secrets never follow a redirect, so a site that has any must be found at its final origin before they are
 * sent. */
static void unlock(ScEngine *engine)
{
    const ScSite *site = &sc_stage_side(engine)->site;
    if (sc_credentials_is_empty(site->credentials) || site->snapshot != NULL)
        sc_stage_done(engine);
    else
        get_start(engine, false, on_start_page);
}

const ScStage sc_stage_unlock = {.repetitions = sc_stage_each_side, .start = unlock};
