/* Loads the frontier's pages. Audits and compares each as it comes, and probes what they point to. */
#include "crawler/crawl.h"

#include "browser/pool/health.h"
#include "checks/condition.h"
#include "checks/pending.h"
#include "crawler/prober.h"
#include "engine/editing/glimpse.h"
#include "engine/pictures.h"
#include "engine/stages/stages.h"
#include "model/identity.h"
#include "model/text.h"

#include <string.h>

#define MAX_PROBE_REPEATS 3

/* In this order. PROBING and CONFIRMING may alternate. */
typedef enum {
    LOADING_PAGES,
    PROBING_PREVIEW, /* The reference's probes may have to follow these. */
    PROBING,         /* And comparing the pages that are loaded again. */
    CONFIRMING,      /* That the session has lasted, and at the end that the sites are still up. */
} Phase;

typedef struct {
    ScEngine *engine;
    Phase phase;
    ScCrawl *crawl;
    ScAudit *audits[SC_SIDE_COUNT];
    ScProber *probers[SC_SIDE_COUNT];
    ScScreener screener;
    ScComparer comparer;
    bool content_matched;
    unsigned probed_in[SC_SIDE_COUNT]; /* How many sign-ins there had been when the links were probed. */
    unsigned probe_repeats[SC_SIDE_COUNT];
    int confirmed_sides;
    int healthy_sides;
    ScHealthCheck *health;
} Crawling;

static void announce(const ScEngine *engine)
{
    const ScJob *job = engine->job;
    unsigned chosen = engine->frontier->size;
    unsigned found = engine->run->pages_found;
    g_autofree char *limit =
        job->max_pages == G_MAXUINT ? g_strdup("none") : g_strdup_printf("%u", job->max_pages);
    if (job->urls != NULL)
        sc_engine_notify(engine, SC_NOTICE_STATUS, "Found %u URL%s in %s. Checking %u page%s (limit: %s).",
                         found, sc_text_plural(found), job->urls_name, chosen, sc_text_plural(chosen), limit);
    else
        sc_engine_notify(engine, SC_NOTICE_STATUS,
                         "Found %u link%s matching %s on %s. Checking %u page%s (limit: %s).", found - 1,
                         sc_text_plural(found - 1), engine->prefix, engine->run->start_url, chosen,
                         sc_text_plural(chosen), limit);
}

static void audit(Crawling *crawling, const ScCrawlPage *crawled, int side)
{
    const ScEngine *engine = crawling->engine;
    ScFacts *facts = crawled->facts[side];
    /* A round of `watch` may begin at any page. */
    bool is_start = engine->job->history == NULL
                        ? crawled->position == 0
                        : sc_url_similar_paths(crawled->url, engine->sides->site.start);
    ScPage *page = sc_audit_page(crawling->audits[side], facts, is_start && engine->job->urls == NULL);
    page->depth = crawled->depth;
    page->position = crawled->position;
    page->listed = crawled->listed[side];
    page->is_unchanged = crawled->is_unchanged;
    sc_pictures_move(&facts->pictures, &page->pictures);
    crawling->content_matched |= facts->content_matched;
    sc_prober_resume(crawling->probers[side]);
    sc_prober_resume(crawling->probers[SC_SIDE_CHECKED]); /* It has both sites' external links. */
    /* Without the query, in which a page may have put a secret. */
    if (!engine->lists_only)
        sc_engine_notify(engine, SC_NOTICE_DETAIL, "%3d %.*s %s", facts->status, (int)strcspn(page->url, "?"),
                         page->url, facts->reason != NULL ? facts->reason : "");
}

static void on_loaded(ScCrawlPage *page, void *data)
{
    Crawling *crawling = ((const ScEngine *)data)->stage_state;
    sc_engine_glimpse(crawling->engine, page, false);
    if (!page->is_unchanged)
        sc_screener_prepare(&crawling->screener, page);
}

static void on_page(ScCrawlPage *page, void *data)
{
    const ScEngine *engine = data;
    Crawling *crawling = engine->stage_state;
    if (engine->run->pages->len == 0 && !engine->lists_only && engine->job->history == NULL)
        announce(engine);
    const ScFacts *reference = page->facts[SC_SIDE_REFERENCE];
    if (engine->side_count > 1 && reference->held->len > 0 &&
        sc_condition_of(&engine->sides[SC_SIDE_REFERENCE].audit, reference) == SC_CONDITION_WORKING)
        sc_held_writes_compare(page->facts[SC_SIDE_CHECKED], reference);
    sc_engine_glimpse(engine, page, true);
    for (int side = 0; side < engine->side_count; side++)
        audit(crawling, page, side);
    sc_engine_progress(engine, "pages", engine->run->pages->len, engine->frontier->size);
    /* The start page has been measured all the same, and only the comparison says what that found. */
    if (page->is_unchanged && sc_facts_get(page->facts[SC_SIDE_CHECKED], SC_FACT_LOOK) == NULL)
        sc_crawl_page_free(page);
    else
        sc_screener_take(&crawling->screener, page);
}

static void check_health(Crawling *crawling);

static void on_health(const char *outage, G_GNUC_UNUSED bool has_recovered, void *data)
{
    Crawling *crawling = data;
    if (outage != NULL) {
        sc_engine_stop(crawling->engine, "%s", outage);
        return;
    }
    g_clear_pointer(&crawling->health, sc_health_check_free);
    crawling->healthy_sides++;
    check_health(crawling);
}

/* Where probes failed as they would in an outage, sees that the site is still there. */
static void check_health(Crawling *crawling)
{
    ScEngine *engine = crawling->engine;
    int *side = &crawling->healthy_sides;
    while (*side < engine->side_count &&
           (!crawling->probers[*side]->suspects_outage || engine->sides[*side].site.snapshot != NULL))
        (*side)++;
    if (*side == engine->side_count)
        sc_stage_done(engine);
    else
        crawling->health = sc_health_check_start(engine->loop, engine->fetcher, &engine->sides[*side].site,
                                                 true, on_health, crawling);
}

static bool has_all_answers(const Crawling *crawling, int side)
{
    return crawling->probers[side]->answered == sc_audit_probes(crawling->audits[side])->len;
}

static void on_session_alive(void *data);

/* Runs whenever a probe has been answered or a page compared. */
static void advance(void *data)
{
    Crawling *crawling = data;
    ScEngine *engine = crawling->engine;
    unsigned answered = 0;
    unsigned wanted = 0;
    if (crawling->phase == PROBING_PREVIEW && has_all_answers(crawling, SC_SIDE_CHECKED)) {
        crawling->probers[engine->side_count - 1]->is_deferred = false;
        sc_prober_resume(crawling->probers[engine->side_count - 1]);
        crawling->phase = PROBING;
    }
    for (int side = 0; side < engine->side_count; side++) {
        answered += crawling->probers[side]->answered;
        wanted += sc_audit_probes(crawling->audits[side])->len;
    }
    if (crawling->phase != LOADING_PAGES && answered < wanted)
        sc_engine_progress(engine, "links", answered, wanted);
    if (crawling->phase != PROBING || answered < wanted ||
        crawling->screener.waiting.length + crawling->comparer.rechecks.length > 0)
        return;
    crawling->phase = CONFIRMING;
    if (crawling->confirmed_sides < engine->side_count)
        sc_engine_confirm_session(engine, &engine->sides[crawling->confirmed_sides], on_session_alive);
    else
        check_health(crawling);
}

/* What a probe was told while no session was alive tells nothing about its link. */
static void on_session_alive(void *data)
{
    ScEngine *engine = data;
    Crawling *crawling = engine->stage_state;
    int side = crawling->confirmed_sides;
    unsigned sign_ins = engine->sides[side].site.credentials->sign_ins;
    if (sign_ins != crawling->probed_in[side]) {
        crawling->probed_in[side] = sign_ins;
        if (crawling->probe_repeats[side]++ == MAX_PROBE_REPEATS)
            sc_engine_stop(engine, "the session ends whenever the links are probed. --exclude the one that "
                                   "signs out, or pass --no-link-probe");
        sc_prober_ask_again(crawling->probers[side]);
    }
    crawling->confirmed_sides += has_all_answers(crawling, side);
    crawling->phase = PROBING;
    advance(crawling);
}

static void on_all_pages(void *data)
{
    ScEngine *engine = data;
    Crawling *crawling = engine->stage_state;
    sc_crawl_end(g_steal_pointer(&crawling->crawl), engine->run);
    g_clear_pointer(&engine->frontier, sc_frontier_free);
    for (int side = 0; side < engine->side_count && engine->job->gate && engine->stopped == NULL; side++) {
        sc_pending_await_left_out(crawling->audits[side], engine->run->skipped);
        sc_prober_resume(crawling->probers[side]);
    }
    sc_prober_resume(crawling->probers[SC_SIDE_CHECKED]);
    crawling->phase = PROBING_PREVIEW;
    advance(crawling);
}

static void start(ScEngine *engine)
{
    Crawling *crawling = engine->stage_state;
    crawling->engine = engine;
    crawling->comparer = (ScComparer){engine, advance, .data = crawling};
    sc_screener_init(&crawling->screener, &crawling->comparer);
    for (int side = 0; side < engine->side_count; side++) {
        crawling->audits[side] = sc_audit_new(&engine->sides[side].audit,
                                              side == SC_SIDE_CHECKED ? engine->run : engine->run->reference,
                                              crawling->audits[SC_SIDE_CHECKED]);
        crawling->probers[side] = sc_prober_new(engine->fetcher, &engine->sides[side].scope,
                                                sc_audit_probes(crawling->audits[side]), advance, crawling);
        crawling->probed_in[side] = MIN(engine->sides[side].site.credentials->sign_ins, 1);
    }
    /* With credentials, the reference's probes must follow the preview's. */
    if (engine->side_count > 1 && engine->traffic->scouting != NULL)
        crawling->probers[SC_SIDE_REFERENCE]->is_deferred = true;
    crawling->crawl =
        sc_crawl_start(engine->loop, &(ScCrawlSettings){.frontier = engine->frontier,
                                                        .fetcher = engine->fetcher,
                                                        .traffic = engine->traffic,
                                                        .explore = sc_engine_explore_settings(engine),
                                                        .explores = engine->job->passes & SC_PASS_PRESS,
                                                        .plan_picture = sc_pictures_plan,
                                                        .on_loaded = on_loaded,
                                                        .on_page = on_page,
                                                        .on_done = on_all_pages,
                                                        .data = engine});
}

/* Adds the probes' findings, and notes what a stop has left undone. */
static void finish(ScEngine *engine)
{
    Crawling *crawling = engine->stage_state;
    if (crawling->crawl != NULL)
        sc_crawl_end(crawling->crawl, engine->run);
    sc_health_check_free(crawling->health);
    sc_screener_finish(&crawling->screener);
    sc_comparer_give_up(&crawling->comparer);
    for (int side = 0; side < engine->side_count; side++) {
        if (side >= crawling->healthy_sides)
            sc_prober_forget_outage(crawling->probers[side]);
        sc_prober_free(crawling->probers[side]);
        sc_audit_conclude(crawling->audits[side]);
    }
    if (engine->job->load.content_selector != NULL && !crawling->content_matched)
        sc_run_add_gap(engine->run,
                       "--content matched nothing on any page, so the usual content area was used.");
    for (int side = 0; side < engine->side_count; side++)
        sc_audit_free(crawling->audits[side]);
    sc_engine_progress(engine, NULL, 0, 0);
}

const ScStage sc_stage_crawl = {.state_size = sizeof(Crawling), .start = start, .finish = finish};
