#include "crawler/visit/visit.h"

#include "crawler/frontier/scope.h"
#include "crawler/gather/readers.h"
#include "crawler/pool/alias.h"
#include "crawler/steps/picture.h"
#include "crawler/steps/readiness.h"
#include "crawler/visit/isolated_world.h"
#include "crawler/visit/navigation.h"
#include "crawler/visit/page_log.h"
#include "crawler/visit/requests.h"
#include "model/json.h"
#include "model/known.h"
#include "net/timer.h"

#include <string.h>

#define POLL_MS 50
/* Once time is up, a page that still responds gets this long to be described. */
#define LAST_CHANCE_MS 3000
#define PULSE_TIMEOUT_MS 10000
#define MAX_SCRIPT_ERRORS 20

typedef enum {
    LOADING,    /* Until DOMContentLoaded. */
    WAITING,    /* For requests, or for the next look. */
    LOOKING,    /* The page's side of the settle step is running, or scrolling. */
    COLLECTING, /* The collector is running. */
    CLOSING,    /* The facts are complete; the page's events no longer matter. */
} State;

struct ScVisit {
    ScTab *tab;
    const ScLoadSettings *settings;
    const ScLoad *load;
    ScVisitDoneFunc on_done;
    void *data;
    ScTimer *deadline;
    ScTimer *wake;
    ScNavigation *navigation;
    ScFacts *facts;
    ScPicture *picture;
    State state;
    bool out_of_time;
    bool spoiled;
    bool retired;

    /* Of the current document. */
    ScRequests *requests;
    ScPageLog *log;
    ScIsolatedWorld *world;
    ScLook look;
    gint64 ready_ms;
    gint64 next_look_ms;
    unsigned activity_at_look;
    unsigned script_errors;
    bool scrolled;
};

static void finish(ScVisit *visit)
{
    ScVisitEnd end = visit->retired ? SC_VISIT_RETIRED : SC_VISIT_CLEAN;
    visit->on_done(g_steal_pointer(&visit->facts), visit->spoiled ? SC_VISIT_SPOILED : end, visit->data);
}

static bool is_on_site(const ScVisit *visit, const ScUrl *url)
{
    return sc_scope_is_site(visit->load->site, url, visit->settings->include_subdomains);
}

static ScFacts *close_facts(ScVisit *visit)
{
    ScFacts *facts = visit->facts = sc_facts_new(visit->load->url);
    visit->state = CLOSING;
    sc_timer_stop(visit->wake);
    sc_timer_stop(visit->deadline);
    sc_navigation_fill(visit->navigation, facts);
    facts->off_site = !is_on_site(visit, facts->final_url);
    if (visit->requests != NULL && !facts->off_site && !facts->is_file) {
        sc_requests_fill(visit->requests, facts);
        sc_page_log_fill(visit->log, facts);
    }
    return facts;
}

static void on_pulse(G_GNUC_UNUSED cJSON *result, const char *error, void *data)
{
    ScVisit *visit = data;
    if (error != NULL)
        visit->on_done(g_steal_pointer(&visit->facts), SC_VISIT_BROWSER_FROZEN, visit->data);
    else
        finish(visit);
}

/* Before a page is blamed, the browser must show that it is not the one that hangs. */
static void fail(ScVisit *visit, ScFailure failure, const char *reason)
{
    ScFacts *facts = close_facts(visit);
    facts->failure = failure;
    facts->reason = sc_facts_keep(facts, reason);
    visit->spoiled = true;
    g_clear_pointer(&visit->world, sc_isolated_world_free);
    sc_connection_call(sc_tab_connection(visit->tab),
                       &(ScCall){NULL, "Browser.getVersion", NULL, on_pulse, visit, PULSE_TIMEOUT_MS});
}

static void on_picture(GBytes *jpeg, void *data)
{
    ScVisit *visit = data;
    visit->facts->screenshot = jpeg;
    visit->spoiled |= jpeg == NULL;
    finish(visit);
}

static void take_picture_or_finish(ScVisit *visit)
{
    const ScLoad *load = visit->load;
    g_autoptr(GPtrArray) selectors =
        load->plan_picture != NULL ? load->plan_picture(visit->facts, load->data) : NULL;
    if (selectors == NULL) {
        finish(visit);
        return;
    }
    visit->retired = false;
    sc_timer_start(visit->deadline, SC_PICTURE_TIMEOUT_MS);
    visit->picture = sc_picture_take(visit->tab, visit->world, selectors, on_picture, visit);
}

static void advance(void *data);

static void wait_for_next_look(ScVisit *visit, gint64 delay_ms)
{
    visit->state = WAITING;
    visit->next_look_ms = sc_now_ms() + delay_ms;
    advance(visit);
}

/* Mostly the document is being replaced, which an event is about to tell us. */
static void on_script_error(ScVisit *visit, const char *error)
{
    if (++visit->script_errors <= MAX_SCRIPT_ERRORS) {
        wait_for_next_look(visit, POLL_MS);
        return;
    }
    g_autofree char *reason =
        g_strdup_printf("it could not be inspected (%.*s)", (int)strcspn(error, "\n"), error);
    fail(visit, SC_FAILURE_OTHER, reason);
}

static void on_collected(cJSON *value, const char *error, void *data)
{
    ScVisit *visit = data;
    sc_alias_restore(visit->settings, value);
    g_autoptr(cJSON) document = sc_message_parse(cJSON_GetStringValue(value));
    if (document == NULL) {
        on_script_error(visit, error != NULL ? error : "it is too large");
    } else if (!visit->out_of_time && sc_navigation_is_leaving(visit->navigation, sc_now_ms())) {
        wait_for_next_look(visit, 0);
    } else {
        bool unsettled =
            !visit->look.quiet || visit->out_of_time || sc_requests_any_open(visit->requests, false);
        ScFacts *facts = close_facts(visit);
        facts->unsettled = unsettled;
        visit->retired = sc_json_bool(document, "retired") && !unsettled && !visit->look.expects_more &&
                         sc_requests_are_over(visit->requests);
        sc_document_fill(document, facts);
        take_picture_or_finish(visit);
    }
}

static void collect(ScVisit *visit)
{
    if (!is_on_site(visit, sc_navigation_url(visit->navigation))) {
        close_facts(visit);
        finish(visit);
        return;
    }
    const ScLoadSettings *settings = visit->settings;
    bool compares = settings->sites[SC_SIDE_REFERENCE] != NULL;
    cJSON *options = sc_params("outline", cJSON_CreateBool(compares), "mayWait",
                               cJSON_CreateBool(!sc_navigation_forbids_scripts(visit->navigation)), NULL);
    sc_json_add_string(options, "content", settings->content_selector);
    visit->state = COLLECTING;
    sc_isolated_world_call(visit->world,
                           &(ScScriptCall){"(options) => collect(options)", options, on_collected, visit});
}

static void on_scrolled(G_GNUC_UNUSED cJSON *value, G_GNUC_UNUSED const char *error, void *data)
{
    ScVisit *visit = data;
    sc_requests_renew_patience(visit->requests, sc_now_ms());
    wait_for_next_look(visit, 0);
}

static void scroll(ScVisit *visit)
{
    visit->scrolled = true;
    sc_navigation_fix_address(visit->navigation);
    sc_requests_renew_patience(visit->requests, sc_now_ms());
    sc_isolated_world_call(visit->world, &(ScScriptCall){"() => scrollThrough()", NULL, on_scrolled, visit});
}

static ScSettleState settle_state(const ScVisit *visit)
{
    gint64 now_ms = sc_now_ms();
    return (ScSettleState){
        .look = visit->look,
        .purpose = visit->load->purpose,
        .status = sc_navigation_status(visit->navigation),
        .since_ready_ms = now_ms - visit->ready_ms,
        .since_progress_ms = now_ms - MAX(sc_requests_progress_ms(visit->requests), visit->ready_ms),
        .network_moved = sc_requests_activity(visit->requests) != visit->activity_at_look ||
                         sc_navigation_is_leaving(visit->navigation, now_ms),
        .request_open = sc_requests_any_open(visit->requests, visit->look.reading),
        .script_broke = sc_requests_script_failed(visit->requests) || sc_page_log_has_exception(visit->log),
    };
}

static void on_looked(cJSON *value, const char *error, void *data)
{
    ScVisit *visit = data;
    if (error != NULL) {
        on_script_error(visit, error);
        return;
    }
    visit->look = sc_look_read(value);
    visit->look.expects_more |= sc_navigation_asks_refresh(visit->navigation);
    ScSettleState state = settle_state(visit);
    ScSettleStep step = sc_settle_next(&state);
    if (step == SC_SETTLE_WAIT)
        sc_requests_renew_patience(visit->requests, sc_now_ms());
    if (step == SC_SETTLE_DONE)
        collect(visit);
    else if (step == SC_SETTLE_SCROLL)
        scroll(visit);
    else
        wait_for_next_look(visit, step == SC_SETTLE_WAIT ? POLL_MS : 0);
}

static void look(ScVisit *visit)
{
    if (sc_navigation_forbids_scripts(visit->navigation)) {
        visit->look = (ScLook){.quiet = true};
        collect(visit);
        return;
    }
    gint64 patience_ms = sc_requests_noise_until_ms(visit->requests) - sc_now_ms();
    cJSON *options = sc_params("patienceMs", cJSON_CreateNumber((double)MAX(patience_ms, 0)), "scrolled",
                               cJSON_CreateBool(visit->scrolled), NULL);
    sc_json_add_string(options, "waitFor", visit->settings->wait_for);
    visit->state = LOOKING;
    visit->activity_at_look = sc_requests_activity(visit->requests);
    sc_isolated_world_call(visit->world,
                           &(ScScriptCall){"(options) => settle(options)", options, on_looked, visit});
}

/* Looks at the page as soon as nothing holds it up. */
static void advance(void *data)
{
    ScVisit *visit = data;
    if (visit->state != WAITING)
        return;
    gint64 now_ms = sc_now_ms();
    gint64 due_ms = MAX(visit->next_look_ms, sc_requests_held_until_ms(visit->requests));
    if (sc_navigation_is_leaving(visit->navigation, now_ms))
        due_ms = MAX(due_ms, now_ms + POLL_MS);
    if (due_ms > now_ms)
        sc_timer_start(visit->wake, due_ms - now_ms);
    else
        look(visit);
}

static const char *what_is_missing(const ScVisit *visit)
{
    if (visit->requests == NULL || sc_navigation_is_leaving(visit->navigation, sc_now_ms()))
        return "no answer";
    if (visit->state == LOADING)
        return "it did not finish loading";
    if (visit->out_of_time)
        return "it stopped responding";
    if (visit->look.waiting && sc_navigation_status(visit->navigation) < 400)
        return "nothing matched --wait-for";
    return visit->look.loading && sc_requests_any_open(visit->requests, visit->look.reading)
               ? "it was still waiting for a request"
               : NULL;
}

static void on_deadline(void *data)
{
    ScVisit *visit = data;
    if (visit->state == CLOSING) {
        visit->spoiled = true;
        finish(visit);
        return;
    }
    const char *missing = what_is_missing(visit);
    if (missing != NULL) {
        g_autofree char *reason =
            g_strdup_printf("%s within %g s", missing, visit->settings->timeout_ms / 1000.0);
        fail(visit, SC_FAILURE_TIMEOUT, reason);
        return;
    }
    visit->out_of_time = true;
    sc_timer_start(visit->deadline, LAST_CHANCE_MS);
    if (visit->state != COLLECTING)
        collect(visit);
}

static void forget_document(ScVisit *visit)
{
    g_clear_pointer(&visit->world, sc_isolated_world_free);
    g_clear_pointer(&visit->requests, sc_requests_free);
    g_clear_pointer(&visit->log, sc_page_log_free);
}

static void begin_document(ScVisit *visit)
{
    forget_document(visit);
    visit->state = LOADING;
    visit->look = (ScLook){0};
    visit->scrolled = false;
    visit->requests = sc_requests_new(visit->settings, visit->load->site, sc_tab_frame(visit->tab));
    visit->log = sc_page_log_new(sc_tab_frame(visit->tab));
    visit->world = sc_isolated_world_new(visit->tab, visit->settings->timeout_ms + 2 * LAST_CHANCE_MS);
}

static void record(ScVisit *visit, const char *method, const cJSON *params)
{
    sc_requests_event(visit->requests, method, params, sc_now_ms());
    sc_page_log_event(visit->log, method, params);
    /* A flood would slow every tab of this browser down. */
    if (sc_page_log_is_flooded(visit->log) && !visit->spoiled) {
        visit->spoiled = true;
        sc_tab_call(visit->tab, (ScCall){.method = "Runtime.disable"});
    }
}

/* Another site is not audited, but its sign-in page may send a signed-in visitor straight back. */
static bool has_left_for_good(const ScVisit *visit)
{
    const ScUrl *url = sc_navigation_url(visit->navigation);
    return !is_on_site(visit, url) && !sc_url_is_sign_in(url);
}

static void on_event(const char *method, cJSON *params, void *data)
{
    ScVisit *visit = data;
    if (visit->state == CLOSING)
        return;
    ScNavigationStep step = sc_navigation_event(visit->navigation, method, params, sc_now_ms());
    if (step == SC_NAVIGATION_ENDED || (step == SC_NAVIGATION_DOCUMENT && has_left_for_good(visit))) {
        /* The tab may be in the middle of a navigation that cleaning would race with. */
        visit->spoiled |= close_facts(visit)->failure != SC_FAILURE_NONE;
        finish(visit);
        return;
    }
    if (step == SC_NAVIGATION_DOCUMENT) {
        begin_document(visit);
    } else if (step == SC_NAVIGATION_DOM_READY) {
        visit->state = WAITING;
        visit->ready_ms = sc_now_ms();
        sc_requests_renew_patience(visit->requests, visit->ready_ms);
    } else if (step == SC_NAVIGATION_OTHER && visit->requests != NULL) {
        record(visit, method, params);
    }
    advance(visit);
}

ScVisit *sc_visit_start(uv_loop_t *loop, ScTab *tab, const ScLoadSettings *settings, const ScLoad *load,
                        ScVisitDoneFunc on_done, void *data)
{
    ScVisit *visit = g_new(ScVisit, 1);
    *visit = (ScVisit){.tab = tab,
                       .settings = settings,
                       .load = load,
                       .on_done = on_done,
                       .data = data,
                       .deadline = sc_timer_new(loop, on_deadline, visit),
                       .wake = sc_timer_new(loop, advance, visit),
                       .navigation = sc_navigation_new(sc_tab_frame(tab), load->url)};
    sc_timer_start(visit->deadline, settings->timeout_ms);
    sc_tab_load(tab, load->site, load->url, on_event, visit);
    return visit;
}

void sc_visit_free(ScVisit *visit)
{
    if (visit == NULL)
        return;
    sc_connection_forget(sc_tab_connection(visit->tab), visit);
    forget_document(visit);
    sc_picture_free(visit->picture);
    sc_navigation_free(visit->navigation);
    sc_facts_free(visit->facts);
    sc_timer_free(visit->wake);
    sc_timer_free(visit->deadline);
    g_free(visit);
}
