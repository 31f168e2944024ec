/* For `watch`: asks the site, without a browser, for all that its pages load. Before a round, that tells
 * which pages a save has touched. After it, that notes the answers of what the pages have newly loaded. */
#include "crawler/inputs/history.h"
#include "engine/stages/stages.h"

#define MAX_BODY_BYTES ((size_t)6 * 1024 * 1024)
#define RETRY_MS 200
/* A dev server may not have rebuilt yet when we hear of the save, */
#define REBUILD_PATIENCE_MS 1500
/* and some saves make it start again. */
#define RESTART_PATIENCE_MS 60000

typedef struct {
    ScEngine *engine;
    ScWatched *watched; /* NULL for the start page, to see whether the site is up. */
    ScFetch *fetch;
} Question;

typedef enum {
    ASK_START_PAGE, /* Only to see that the site is up, which signing in needs. */
    ASK_ALL,
    ASK_NEW,
} Extent;

typedef struct {
    Extent extent;
    GPtrArray *questions;
    unsigned open;
    bool is_down;
    ScTimer *retry;
    gint64 down_since_ms, up_since_ms;
} Scan;

static void free_question(gpointer question)
{
    sc_fetch_cancel(((Question *)question)->fetch);
    g_free(question);
}

static void wait_for_restart(ScEngine *engine, Scan *scan)
{
    const char *origin = engine->sides[SC_SIDE_CHECKED].site.start->origin;
    if (scan->down_since_ms == 0) {
        scan->down_since_ms = sc_now_ms();
        sc_engine_notify(engine, SC_NOTICE_STATUS, "Waiting for %s, which does not answer.", origin);
    }
    scan->up_since_ms = sc_now_ms();
    if (sc_now_ms() - scan->down_since_ms > RESTART_PATIENCE_MS)
        sc_engine_stop(engine, "%s does not answer. Start the dev server, and save a file", origin);
    else
        sc_timer_start(scan->retry, RETRY_MS);
}

static void conclude(ScEngine *engine, Scan *scan)
{
    ScHistory *history = engine->job->history;
    if (scan->is_down && scan->extent != ASK_NEW)
        wait_for_restart(engine, scan);
    else if (scan->extent != ASK_ALL || sc_history_conclude(history) || !sc_history_awaits_change(history) ||
             sc_now_ms() - scan->up_since_ms > REBUILD_PATIENCE_MS)
        sc_stage_done(engine);
    else
        sc_timer_start(scan->retry, RETRY_MS);
}

static void on_answer(ScResponse *answer, void *data)
{
    g_autoptr(ScResponse) response = answer;
    Question *question = data;
    ScEngine *engine = question->engine;
    Scan *scan = engine->stage_state;
    question->fetch = NULL;
    /* An API beside the site may be down for good. */
    bool is_down = (response->failure == SC_FAILURE_UNREACHABLE || response->failure == SC_FAILURE_DROPPED) &&
                   (question->watched == NULL || *question->watched->address == '/');
    scan->is_down |= is_down;
    if (question->watched != NULL && !is_down)
        sc_history_hear(engine->job->history, question->watched, response);
    if (--scan->open == 0)
        conclude(engine, scan);
}

static void ask(ScEngine *engine, Scan *scan, ScWatched *watched)
{
    const ScSite *site = &engine->sides[SC_SIDE_CHECKED].site;
    g_autofree char *href = watched == NULL ? g_strdup(site->start->href)
                                            : g_strconcat(*watched->address == '/' ? site->start->origin : "",
                                                          watched->address, NULL);
    g_autoptr(ScUrl) url = sc_url_parse(href);
    if (url == NULL)
        return;
    Question *question = g_new(Question, 1);
    *question = (Question){engine, watched, NULL};
    g_ptr_array_add(scan->questions, question);
    scan->open++;
    question->fetch = sc_fetch_start(
        engine->fetcher,
        &(ScRequest){.url = url,
                     .site = site,
                     .accept = watched == NULL || watched->is_document ? SC_ACCEPT_DOCUMENT : NULL,
                     .max_body_bytes = MAX_BODY_BYTES,
                     .once = true,
                     .no_redirects = true,
                     .on_done = on_answer,
                     .data = question});
}

static void ask_all(void *data)
{
    ScEngine *engine = data;
    Scan *scan = engine->stage_state;
    g_ptr_array_set_size(scan->questions, 0);
    g_autoptr(GPtrArray) inputs = scan->extent == ASK_START_PAGE
                                      ? g_ptr_array_new()
                                      : sc_history_to_ask(engine->job->history, scan->extent == ASK_NEW);
    scan->is_down = false;
    if (scan->extent != ASK_NEW && inputs->len == 0)
        ask(engine, scan, NULL);
    SC_EACH_POINTER (ScWatched, watched, inputs)
        ask(engine, scan, watched);
    if (scan->open == 0)
        sc_stage_done(engine);
}

static void start(ScEngine *engine, Extent extent)
{
    *(Scan *)engine->stage_state =
        (Scan){extent, g_ptr_array_new_with_free_func(free_question),
               .retry = sc_timer_new(engine->loop, ask_all, engine), .up_since_ms = sc_now_ms()};
    ask_all(engine);
}

static void finish(ScEngine *engine)
{
    Scan *scan = engine->stage_state;
    g_ptr_array_unref(scan->questions);
    sc_timer_free(scan->retry);
}

static unsigned count_sign_ins(const ScEngine *engine)
{
    return sc_job_has_session(engine->job);
}

static void start_waiting(ScEngine *engine)
{
    start(engine, ASK_START_PAGE);
}

static void start_before(ScEngine *engine)
{
    start(engine, ASK_ALL);
}

static void start_after(ScEngine *engine)
{
    sc_history_end_round(engine->job->history, engine->run);
    start(engine, ASK_NEW);
}

const ScStage sc_stage_await_restart = {count_sign_ins, sizeof(Scan), start_waiting, finish};
const ScStage sc_stage_find_touched = {.state_size = sizeof(Scan), .start = start_before, .finish = finish};
const ScStage sc_stage_keep_history = {.state_size = sizeof(Scan), .start = start_after, .finish = finish};
