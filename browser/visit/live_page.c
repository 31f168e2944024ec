#include "browser/visit/live_page.h"

#include "model/json.h"
#include "model/known.h"
#include "net/timer.h"

static void forget_document(ScLivePage *page)
{
    g_clear_pointer(&page->world, sc_isolated_world_free);
    g_clear_pointer(&page->graphql, sc_graphql_answers_free);
    g_clear_pointer(&page->requests, sc_requests_free);
    g_clear_pointer(&page->log, sc_page_log_free);
    g_clear_pointer(&page->frames, sc_frames_free);
    page->phase = SC_PAGE_LOADING;
    page->readiness = (ScReadiness){0};
    page->had_input = page->seems_busy_at_rest = false;
    /* Where a page is scrolled to is part of a recording. */
    page->scrolled = page->runs_user_steps;
}

void sc_live_page_clear(ScLivePage *page)
{
    forget_document(page);
    g_clear_pointer(&page->navigation, sc_navigation_free);
    g_clear_pointer(&page->frame_world, sc_isolated_world_free);
    g_clear_pointer(&page->raw_statuses, g_hash_table_unref);
    g_clear_pointer(&page->facts, sc_facts_free);
}

void sc_live_page_expect(ScLivePage *page, const ScUrl *url)
{
    forget_document(page);
    g_clear_pointer(&page->navigation, sc_navigation_free);
    page->navigation = sc_navigation_new(page->tab->target->id, url);
}

void sc_live_page_begin_user_steps(ScLivePage *page)
{
    page->runs_user_steps = page->needs_new_tab = true;
    sc_tab_begin_user_steps(page->tab);
}

static void on_graphql_errors(const char *id, const char *field, void *data)
{
    const ScLivePage *page = data;
    sc_requests_note_graphql_errors(page->requests, id, field);
}

static void begin_document(ScLivePage *page)
{
    forget_document(page);
    page->frames = sc_frames_new(page->tab->target->id);
    page->requests = sc_requests_new(page->settings, page->load->site, page->frames);
    page->graphql = sc_graphql_answers_new(page->tab->target, on_graphql_errors, page);
    page->log = sc_page_log_new(page->load->site, page->frames);
    page->world = sc_isolated_world_new(page->tab, page->settings, NULL, page->tab->target->id,
                                        page->settings->timeout_ms + 2 * SC_LAST_CHANCE_MS);
}

void sc_live_page_enter_frame(ScLivePage *page, const char *session, const char *frame)
{
    sc_isolated_world_free(page->frame_world);
    page->frame_world = sc_isolated_world_new(page->tab, page->settings, session, frame, SC_POP_UP_REPLY_MS);
}

void sc_live_page_mark(ScLivePage *page)
{
    if (page->requests == NULL)
        return;
    sc_requests_free(page->requests);
    page->requests = sc_requests_new(page->settings, page->load->site, page->frames);
    sc_requests_renew_patience(page->requests, sc_now_ms());
    sc_page_log_forget(page->log);
}

/* It comes from another process than the rest, so it may come before its request, and even its document. */
static void note_raw_status(ScLivePage *page, const cJSON *params)
{
    const char *id = sc_json_string(params, "requestId");
    int status = sc_json_int(params, "statusCode");
    if (id == NULL || status < 400)
        return;
    if (page->raw_statuses == NULL)
        page->raw_statuses = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    if (g_hash_table_size(page->raw_statuses) < SC_MAX_REQUESTS)
        g_hash_table_insert(page->raw_statuses, g_strdup(id), g_memdup2(&status, sizeof status));
}

static void record(ScLivePage *page, const char *method, const cJSON *params)
{
    const char *adopted = sc_frames_event(page->frames, method, params);
    if (adopted != NULL) {
        sc_tab_traffic_adopt_frame(&page->tab->traffic, adopted);
        sc_page_log_catch_up(page->log);
    }
    sc_requests_event(page->requests, method, params, sc_now_ms());
    sc_graphql_answers_event(page->graphql, method, params);
    sc_page_log_event(page->log, method, params);
    /* A flood would slow every tab of this browser down. */
    if (sc_page_log_is_flooded(page->log) && !page->needs_new_tab) {
        page->needs_new_tab = true;
        sc_tab_call(page->tab, (ScCall){.method = "Runtime.disable"});
    }
}

static bool is_site(const ScLivePage *page, const ScUrl *url)
{
    return sc_policy_is_on_site(&page->settings->traffic->policy, page->load->site, url);
}

bool sc_live_page_has_loaded(const ScLivePage *page)
{
    return page->requests != NULL || page->phase == SC_PAGE_ENDED;
}

bool sc_live_page_is_on_site(const ScLivePage *page)
{
    return is_site(page, sc_navigation_url(page->navigation));
}

/* Another site is not audited, but its sign-in page may send a signed-in visitor straight back. */
static bool has_left_for_good(const ScLivePage *page)
{
    return !page->runs_user_steps && !sc_live_page_is_on_site(page) &&
           !sc_url_is_sign_in(sc_navigation_url(page->navigation));
}

ScNavigationChange sc_live_page_event(ScLivePage *page, const char *method, const cJSON *params)
{
    if (g_str_equal(method, "Network.responseReceivedExtraInfo"))
        note_raw_status(page, params);
    ScNavigationChange change = sc_navigation_event(page->navigation, method, params, sc_now_ms());
    if (change == SC_NAVIGATION_ENDED || (change == SC_NAVIGATION_DOCUMENT && has_left_for_good(page))) {
        page->phase = SC_PAGE_ENDED;
        return SC_NAVIGATION_ENDED;
    }
    if (change == SC_NAVIGATION_DOCUMENT) {
        begin_document(page);
    } else if (change == SC_NAVIGATION_DOM_READY && page->phase == SC_PAGE_LOADING) {
        page->phase = SC_PAGE_READY;
        page->ready_ms = sc_now_ms();
        sc_requests_renew_patience(page->requests, page->ready_ms);
    } else if (change == SC_NAVIGATION_OTHER && page->requests != NULL) {
        record(page, method, params);
    }
    return change;
}

bool sc_live_page_is_leaving(const ScLivePage *page)
{
    return sc_navigation_is_leaving(page->navigation, sc_now_ms());
}

bool sc_live_page_awaits_request(const ScLivePage *page)
{
    ScRequestsTally tally = sc_requests_tally(page->requests);
    return tally.awaits_answer || (tally.awaits_body && page->readiness.reading);
}

static bool awaits_data(const ScLivePage *page)
{
    return page->readiness.loading && sc_live_page_awaits_request(page);
}

const char *sc_live_page_what_is_missing(const ScLivePage *page)
{
    if (page->requests == NULL || sc_live_page_is_leaving(page))
        return "no answer";
    if (page->phase == SC_PAGE_LOADING)
        return "it did not finish loading";
    if (page->out_of_time)
        return "it stopped responding";
    if (page->readiness.waiting && sc_navigation_status(page->navigation) < 400)
        return "nothing matched --wait-for";
    return awaits_data(page) ? "it was still waiting for a request" : NULL;
}

ScFacts *sc_live_page_describe(const ScLivePage *page)
{
    ScFacts *facts = sc_facts_new(page->load->url);
    if (!page->settings->keeps_records && !page->load->stands_for_both)
        sc_record_drop_json(facts);
    sc_navigation_record(page->navigation, facts);
    bool is_stalled = page->phase == SC_PAGE_LOADING || (page->phase == SC_PAGE_READY && awaits_data(page));
    sc_record_set(facts, cJSON_CreateBool(is_stalled), "load/stalled");
    sc_record_set(facts, cJSON_CreateBool(!is_site(page, facts->final_url)), "load/offSite");
    sc_tab_record_held(page->tab, facts);
    sc_tab_record_inputs(page->tab, facts);
    if (page->requests != NULL && !facts->off_site && !facts->is_file) {
        sc_requests_record(page->requests, page->raw_statuses, facts);
        sc_page_log_record(page->log, facts);
    }
    return facts;
}

ScFacts *sc_live_page_latest(const ScLivePage *page)
{
    const GPtrArray *states = page->facts->states;
    return states->len > 0 ? states->pdata[states->len - 1] : page->facts;
}
