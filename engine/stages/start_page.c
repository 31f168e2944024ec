/* Loads the start page, and decides from it whether and where the job can go on. A site moves to the similar
 * origin that it redirects to. */
#include "engine/pictures.h"
#include "engine/stages/stages.h"
#include "model/identity.h"
#include "model/known.h"
#include "model/text.h"
#include "net/throttle.h"

#define MIN_SENTENCE_CHARS 60

char *sc_explain_load_failure(const ScUrl *url, ScFailure failure, const char *reason)
{
    const char *advice = "Check the address, and that the site works in a browser";
    if (failure == SC_FAILURE_UNREACHABLE && sc_url_is_local(url))
        advice = "Start the dev server, or wait for it with --wait-for-site SECONDS";
    else if (failure == SC_FAILURE_CERTIFICATE)
        advice = "If you trust the site, pass --insecure";
    else if (failure == SC_FAILURE_NO_HOST)
        advice = "Check the spelling of the host, and your network";
    else if (failure == SC_FAILURE_TIMEOUT)
        advice = "If the site is only slow, raise --timeout";
    else if (url->secure && sc_text_matches(reason, "ssl"))
        advice = "If the site has no https, write http:// before its address";
    else if (sc_text_matches(reason, "unsafe port"))
        advice = "Chromium refuses this port: start the dev server on another";
    return g_strdup_printf("cannot load %s: %s. %s", url->href, reason, advice);
}

static bool links_to_another_page(const ScFacts *facts)
{
    SC_EACH (const ScSeenLink, link, facts->links) {
        if (sc_url_same_origin(link->url, facts->final_url) &&
            !sc_url_similar_paths(link->url, facts->final_url) &&
            !sc_text_matches(sc_url_local(link->url),
                             "forgot|password|reset|register|sign-?up|log-?in|sign-?in"))
            return true;
    }
    return false;
}

/* Whatever its address says, as in /guides/auth/intro: it has text, and no way to sign in. */
static bool is_reading_matter(const ScFacts *facts)
{
    const ScView *view = &facts->view;
    if (facts->off_site || facts->status >= 400 || sc_facts_show_login(facts))
        return false;
    if (sc_text_matches(facts->final_url->path, "/(log|sign)[-_]?(in|on)(\\.\\w+|/)?$"))
        return view->fields == 0 && view->controls == 0 && view->prose >= SC_ARTICLE_CHARS;
    return view->prose >= (view->fields == 0 && view->controls == 0 ? MIN_SENTENCE_CHARS : SC_ARTICLE_CHARS);
}

static bool is_locked(const ScFacts *facts)
{
    if (facts->status == 401)
        return !facts->off_site || sc_url_is_sign_in(facts->final_url);
    if (sc_url_is_sign_in(facts->url) && !facts->off_site)
        return false;
    bool was_sent_away = facts->off_site || !sc_url_similar_paths(facts->url, facts->final_url);
    if (was_sent_away && sc_url_is_sign_in(facts->final_url) && !is_reading_matter(facts))
        return true;
    return sc_facts_show_login(facts) && (was_sent_away || !links_to_another_page(facts));
}

/* Whether it redirects to another site, and not to sign in there. */
static bool has_left_site(const ScFacts *facts)
{
    return facts->off_site && !is_locked(facts) && !facts->challenged;
}

static const char *sign_in_advice(const ScSite *site, const ScFacts *facts, bool is_reference)
{
    if (is_reference)
        return "Pass or correct --compare-user and --compare-password, --compare-storage-state, "
               "--compare-site-password, --compare-basic-auth, --compare-cookie or --compare-header";
    if (facts->asks_basic_auth)
        return "Pass or correct --basic-auth USER:PASSWORD (or SITECHECK_BASIC_AUTH)";
    if (site->credentials->password != NULL)
        return "Check that --user may see this page";
    if (site->credentials->site_password != NULL)
        return "Check --site-password: the password was not accepted";
    if (!sc_credentials_is_empty(site->credentials))
        return "The credentials were not accepted or have expired: renew --cookie, --storage-state, --header "
               "or --basic-auth, or pass --login or --site-password";
    return "Pass --login with --user and --password for a sign-in form, --storage-state or --cookie for a "
           "session, --site-password for a Netlify password, --header "
           "for a bypass token, or --basic-auth";
}

/* Why the run cannot go on from this start page, or NULL. With a URL list, only the site has to work. */
static char *find_obstacle(const ScSite *site, const ScFacts *facts, bool is_reference, bool has_list)
{
    const char *url = facts->url->href;
    if (is_locked(facts))
        return g_strdup_printf("%s asks to sign in. %s", url, sign_in_advice(site, facts, is_reference));
    if (facts->off_site)
        return g_strdup_printf(
            "%s redirects to another site, %s. Check that one, or if it is a sign-in page: %s", url,
            facts->final_url->origin, sign_in_advice(site, facts, is_reference));
    if (facts->failure != SC_FAILURE_NONE && facts->status < 400 && (!has_list || facts->status == 0))
        return sc_explain_load_failure(facts->url, facts->failure, facts->reason);
    if (facts->challenged || (facts->status == 403 && !has_list))
        return g_strdup_printf("%s refuses us (%s). %s", url, facts->challenged ? "a bot challenge" : "403",
                               sign_in_advice(site, facts, is_reference));
    if (facts->status == 429)
        return g_strdup_printf("%s keeps answering 429 (too many requests). Try again later", url);
    bool is_home = g_str_equal(facts->url->path, "/");
    if (sc_status_is_transient(facts->status) ||
        (is_reference && !has_list && facts->status >= (is_home ? 400 : 500)))
        return g_strdup_printf("%s answers %d. Check the address and that the site is up%s", url,
                               facts->status,
                               is_reference ? "" : ", or wait for it with --wait-for-site SECONDS");
    return NULL;
}

typedef struct {
    int judged; /* How many of the sites. The checked one is first. */
    bool has_reloaded;
} Starting;

static void judge(ScEngine *engine, ScSite *site, const ScFacts *facts)
{
    bool is_reference = site == &engine->sides[SC_SIDE_REFERENCE].site;
    g_autofree char *obstacle = find_obstacle(site, facts, is_reference, engine->job->urls != NULL);
    if (obstacle != NULL && !is_reference && engine->job->gate && has_left_site(facts)) {
        /* compare/page-left blocks the release. If that is excused, still nothing was checked. */
        engine->run->incomplete = true;
        sc_run_add_gap(engine->run, "%s.", obstacle);
    } else if (obstacle != NULL)
        sc_engine_stop(engine, "%s%s", is_reference ? "--compare: " : "", obstacle);
    else if (sc_url_similar_origins(site->start, facts->final_url) &&
             !sc_site_move_to_similar_origin(site, facts->final_url))
        sc_engine_stop(
            engine,
            "%s redirects to %s, which the credentials are not for. To send them there, give that address",
            facts->url->href, facts->final_url->origin);
}

static char *choose_prefix(const ScJob *job, const ScFacts *facts)
{
    if (job->path_prefix != NULL)
        return g_strdup(job->path_prefix);
    g_autofree char *prefix = sc_scope_prefix_of(facts->url);
    return facts->off_site || sc_path_is_within(facts->final_url->path, prefix)
               ? g_steal_pointer(&prefix)
               : sc_scope_prefix_of(facts->final_url);
}

static void load_start_page(ScEngine *engine, int side);

static void remember_entry(const ScEngine *engine)
{
    const ScSide *side = &engine->sides[SC_SIDE_CHECKED];
    ScSiteEntry *entry = engine->job->history != NULL ? sc_history_entry(engine->job->history) : NULL;
    if (entry != NULL && entry->prefix == NULL && engine->prefix != NULL)
        *entry = (ScSiteEntry){g_strdup(engine->prefix), g_strdup(side->site.start->origin),
                               side->audit.expects_noindex};
}

/* In a round of `watch`, the page that a save has touched should not wait for the start page. A live
 * production has to show each time that it is there. */
static bool recall_entry(ScEngine *engine)
{
    ScSide *side = &engine->sides[SC_SIDE_CHECKED];
    const ScSiteEntry *entry = engine->job->history != NULL ? sc_history_entry(engine->job->history) : NULL;
    if (entry == NULL || entry->prefix == NULL || engine->job->reference.url != NULL ||
        (side->server == NULL && !g_str_equal(entry->origin, side->site.start->origin)))
        return false;
    engine->prefix = g_strdup(entry->prefix);
    side->audit.expects_noindex = entry->expects_noindex;
    return true;
}

static void on_loaded(ScEngine *engine, int loaded_side, ScFacts *facts)
{
    Starting *starting = engine->stage_state;
    engine->sides[loaded_side].start_page = facts;
    for (; starting->judged < engine->side_count; starting->judged++) {
        ScSide *side = &engine->sides[starting->judged];
        if (side->start_page == NULL || engine->stopped != NULL)
            return;
        /* The preview may have shown meanwhile that the page needs a request which the reference's was
         * denied. */
        if (starting->judged == SC_SIDE_REFERENCE && !starting->has_reloaded &&
            sc_traffic_lacks_needed(engine->traffic, side->start_page)) {
            starting->has_reloaded = true;
            load_start_page(engine, SC_SIDE_REFERENCE);
            return;
        }
        /* Whatever a snapshot lacks, the preview can be checked. */
        if (side->site.snapshot == NULL)
            judge(engine, &side->site, side->start_page);
        side->audit.expects_noindex = sc_facts_show_preview(side->start_page);
    }
    if (engine->stopped == NULL)
        engine->prefix = engine->lists_only
                             ? g_strdup("/")
                             : choose_prefix(engine->job, engine->sides[SC_SIDE_CHECKED].start_page);
    remember_entry(engine);
    sc_stage_done(engine);
}

static void on_checked_loaded(ScFacts *facts, void *engine)
{
    on_loaded(engine, SC_SIDE_CHECKED, facts);
}

static void on_reference_loaded(ScFacts *facts, void *engine)
{
    on_loaded(engine, SC_SIDE_REFERENCE, facts);
}

static void load_start_page(ScEngine *engine, int side)
{
    g_autofree char *href = sc_url_page_href(engine->sides[side].site.start);
    g_autoptr(ScUrl) url = sc_url_parse(href);
    g_clear_pointer(&engine->sides[side].start_page, sc_facts_free);
    sc_loader_add(engine->loader,
                  &(ScLoad){.site = &engine->sides[side].site,
                            .url = url,
                            .purpose = SC_PURPOSE_ENTRY,
                            .tries_writes = side == SC_SIDE_CHECKED,
                            .plan_picture = sc_pictures_plan,
                            .on_done = side == SC_SIDE_CHECKED ? on_checked_loaded : on_reference_loaded,
                            .data = engine},
                  false);
}

static void start(ScEngine *engine)
{
    if (recall_entry(engine)) {
        sc_stage_done(engine);
        return;
    }
    for (int side = 0; side < engine->side_count; side++)
        load_start_page(engine, side);
}

const ScStage sc_stage_start_page = {.state_size = sizeof(Starting), .start = start};
