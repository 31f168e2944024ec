/* Loads the start page, and decides from it whether and where the job can go on. A site moves to the twin
 * that it redirects to. */
#include "engine/stages/enter.h"
#include "engine/stages/screenshots.h"
#include "engine/stages/stages.h"
#include "model/identity.h"
#include "model/known.h"
#include "model/text.h"

#define MIN_SENTENCE_CHARS 60

typedef struct {
    ScEngine *engine;
    ScSide *side;
    bool done;
} PendingLoad;

static void on_loaded(ScFacts *facts, void *data)
{
    PendingLoad *load = data;
    load->side->start_page = facts;
    load->done = true;
}

static GPtrArray *plan_picture(const ScFacts *facts, void *data)
{
    return sc_screenshot_plan(((PendingLoad *)data)->engine, facts);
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

static const char *way_in(const ScSite *site, const ScFacts *facts, bool is_reference)
{
    if (is_reference)
        return "Pass or correct --compare-user and --compare-password, --compare-storage-state, "
               "--compare-basic-auth, --compare-cookie or --compare-header";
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
        return g_strdup_printf("%s asks to sign in. %s", url, way_in(site, facts, is_reference));
    if (facts->off_site)
        return g_strdup_printf(
            "%s redirects to another site, %s. Check that one, or if it is a sign-in page: %s", url,
            facts->final_url->origin, way_in(site, facts, is_reference));
    if (facts->failure != SC_FAILURE_NONE && facts->status < 400 && (!has_list || facts->status == 0))
        return sc_explain_load_failure(facts->url, facts->failure, facts->reason);
    if (facts->challenged || (facts->status == 403 && !has_list))
        return g_strdup_printf("%s refuses us (%s). %s", url, facts->challenged ? "a bot challenge" : "403",
                               way_in(site, facts, is_reference));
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

static void judge(ScEngine *engine, ScSite *site, const ScFacts *facts)
{
    bool is_reference = site == &engine->sides[SC_SIDE_REFERENCE].site;
    g_autofree char *obstacle = find_obstacle(site, facts, is_reference, engine->job->urls != NULL);
    if (obstacle != NULL)
        sc_engine_stop(engine, "%s%s", is_reference ? "--compare: " : "", obstacle);
    else if (sc_url_twin_origins(site->start, facts->final_url) &&
             !sc_site_move_to_twin(site, facts->final_url))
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
    return sc_path_is_within(facts->final_url->path, prefix) ? g_steal_pointer(&prefix)
                                                             : sc_scope_prefix_of(facts->final_url);
}

void sc_stage_start_page(ScEngine *engine)
{
    ScSide *sides = engine->sides;
    PendingLoad loads[SC_SIDE_COUNT] = {{engine, &sides[0], false}, {engine, &sides[1], false}};
    for (int side = 0; side < engine->side_count; side++) {
        g_autofree char *href = sc_url_page_href(sides[side].site.start);
        g_autoptr(ScUrl) url = sc_url_parse(href);
        sc_loader_add(engine->loader,
                      &(ScLoad){.site = &sides[side].site,
                                .url = url,
                                .purpose = SC_PURPOSE_ENTRY,
                                .plan_picture = plan_picture,
                                .on_done = on_loaded,
                                .data = &loads[side]},
                      false);
    }
    for (int side = 0; side < engine->side_count && sc_engine_wait(engine, &loads[side].done); side++) {
        judge(engine, &sides[side].site, sides[side].start_page);
        sides[side].audit.expects_noindex = sc_facts_show_preview(sides[side].start_page);
    }
    if (engine->stopped != NULL)
        sc_loader_halt(engine->loader);
    else
        engine->prefix = engine->lists_only ? g_strdup("/")
                                            : choose_prefix(engine->job, sides[SC_SIDE_CHECKED].start_page);
}
