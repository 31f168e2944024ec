/* Loads the frontier's pages. Audits and compares each as it comes, and probes what they point to. */
#include "crawler/crawl.h"

#include "browser/pool/health.h"
#include "checks/condition.h"
#include "checks/held_writes.h"
#include "checks/press/failure.h"
#include "crawler/prober.h"
#include "engine/comparer.h"
#include "engine/pictures/plan.h"
#include "engine/stages/sign_in.h"
#include "engine/stages/stages.h"

#include <string.h>

#define MAX_PROBE_ROUNDS 3

typedef struct {
    ScEngine *engine;
    ScAudit *audits[SC_SIDE_COUNT];
    ScProber *probers[SC_SIDE_COUNT];
    ScComparer *comparer;
    bool has_all_pages;
    bool is_idle;
    bool has_preview_answers;
    bool has_health;
    bool content_matched;
} Crawling;

static void count_open_work(void *data)
{
    Crawling *crawling = data;
    unsigned answered = 0;
    unsigned wanted = 0;
    for (int side = 0; side < crawling->engine->side_count; side++) {
        answered += sc_prober_answered(crawling->probers[side]);
        wanted += sc_audit_probes(crawling->audits[side])->len;
        if (side == SC_SIDE_CHECKED)
            crawling->has_preview_answers = answered == wanted;
    }
    crawling->is_idle = answered == wanted && sc_comparer_is_idle(crawling->comparer);
    if (crawling->has_all_pages && answered < wanted)
        sc_engine_progress(crawling->engine, "links", answered, wanted);
}

static void announce(const ScEngine *engine)
{
    const ScJob *job = engine->job;
    unsigned chosen = sc_frontier_size(engine->frontier);
    unsigned found = engine->run->pages_found;
    g_autofree char *limit =
        job->max_pages == G_MAXUINT ? g_strdup("none") : g_strdup_printf("%u", job->max_pages);
    if (job->urls != NULL)
        sc_engine_notify(engine, SC_NOTICE_STATUS, "Found %u URLs in %s. Checking %u pages (limit: %s).",
                         found, job->urls_name, chosen, limit);
    else
        sc_engine_notify(engine, SC_NOTICE_STATUS,
                         "Found %u links matching %s on %s. Checking %u pages (limit: %s).", found - 1,
                         engine->prefix, engine->run->start_url, chosen, limit);
}

static void audit(Crawling *crawling, const ScCrawlPage *crawled, int side)
{
    const ScEngine *engine = crawling->engine;
    ScFacts *facts = crawled->facts[side];
    ScPage *page =
        sc_audit_page(crawling->audits[side], facts, crawled->position == 0 && engine->job->urls == NULL);
    page->depth = crawled->depth;
    page->position = crawled->position;
    page->listed = crawled->listed[side];
    sc_pictures_move(&facts->pictures, &page->pictures);
    crawling->content_matched |= facts->content_matched;
    sc_prober_resume(crawling->probers[side]);
    sc_prober_resume(crawling->probers[SC_SIDE_CHECKED]); /* It has both sites' external links. */
    /* Without the query, in which a page may have put a secret. */
    if (!engine->lists_only)
        sc_engine_notify(engine, SC_NOTICE_DETAIL, "%3d %.*s %s", facts->status, (int)strcspn(page->url, "?"),
                         page->url, facts->reason != NULL ? facts->reason : "");
}

static void on_page(ScCrawlPage *page, void *data)
{
    Crawling *crawling = data;
    const ScEngine *engine = crawling->engine;
    if (engine->run->pages->len == 0 && !engine->lists_only)
        announce(engine);
    const ScFacts *reference = page->facts[SC_SIDE_REFERENCE];
    if (engine->side_count > 1 && reference->held->len > 0 &&
        sc_condition_of(&engine->sides[SC_SIDE_REFERENCE].audit, reference) == SC_CONDITION_WORKING)
        sc_held_writes_compare(page->facts[SC_SIDE_CHECKED], reference);
    for (int side = 0; side < engine->side_count; side++)
        audit(crawling, page, side);
    sc_engine_progress(engine, "pages", engine->run->pages->len, sc_frontier_size(engine->frontier));
    sc_comparer_take(crawling->comparer, page);
}

static void on_all_pages(void *data)
{
    ((Crawling *)data)->has_all_pages = true;
}

static GPtrArray *plan_picture(const ScFacts *facts, void *data)
{
    return sc_screenshot_plan(((Crawling *)data)->engine, facts);
}

static bool has_failed(int side, const ScFacts *loaded, const ScPress *press, void *engine)
{
    const ScLogEntry *thrown = NULL;
    g_autofree char *failure =
        sc_press_failure(&((ScEngine *)engine)->sides[side].audit, loaded, press, &thrown);
    return failure != NULL;
}

static void load_pages(Crawling *crawling)
{
    ScEngine *engine = crawling->engine;
    ScPressSettings press = {.loader = engine->loader,
                             .scope = &engine->sides[SC_SIDE_CHECKED].scope,
                             .max_presses = engine->job->max_presses,
                             .has_failed = has_failed,
                             .data = engine};
    ScCrawlSettings settings = {.frontier = engine->frontier,
                                .loader = engine->loader,
                                .fetcher = engine->fetcher,
                                .traffic = engine->traffic,
                                .prefix = engine->prefix,
                                .press = engine->job->passes & SC_PASS_PRESS ? &press : NULL,
                                .plan_picture = plan_picture,
                                .on_page = on_page,
                                .on_done = on_all_pages,
                                .data = crawling};
    for (int side = 0; side < engine->side_count; side++)
        settings.sites[side] = press.sites[side] = &engine->sides[side].site;
    ScCrawl *crawl = sc_crawl_start(engine->loop, &settings);
    if (!sc_engine_wait(engine, &crawling->has_all_pages))
        sc_crawl_cut_short(crawl, engine->run);
    sc_crawl_free(crawl);
    g_clear_pointer(&engine->frontier, sc_frontier_free);
    crawling->has_all_pages = true;
}

static void on_health(ScHealth health, const char *reason, void *data)
{
    Crawling *crawling = data;
    crawling->has_health = true;
    if (health == SC_HEALTH_DOWN)
        sc_engine_stop(crawling->engine, "%s", reason);
}

static bool is_up(Crawling *crawling, const ScSite *site)
{
    ScEngine *engine = crawling->engine;
    crawling->has_health = false;
    ScHealthCheck *check =
        sc_health_check_start(engine->loop, engine->fetcher, site, true, on_health, crawling);
    bool goes_on = sc_engine_wait(engine, &crawling->has_health);
    sc_health_check_free(check);
    return goes_on;
}

/* What a probe was told while no session was alive tells nothing about its link. */
static void confirm_session(Crawling *crawling, int side)
{
    ScEngine *engine = crawling->engine;
    const unsigned *sign_ins = &engine->sides[side].site.credentials->sign_ins;
    unsigned probed_in = MIN(*sign_ins, 1);
    for (int round = 0; sc_engine_confirm_session(engine, &engine->sides[side]) && *sign_ins != probed_in;
         round++) {
        probed_in = *sign_ins;
        if (round == MAX_PROBE_ROUNDS)
            sc_engine_stop(engine, "the session ends whenever the links are probed. --exclude the one that "
                                   "signs out, or pass --no-link-probe");
        sc_prober_ask_again(crawling->probers[side]);
        count_open_work(crawling);
        if (crawling->is_idle)
            return;
        sc_engine_wait(engine, &crawling->is_idle);
    }
}

/* Waits for the probes and comparisons that are still open, and adds their findings. */
static void finish(Crawling *crawling)
{
    ScEngine *engine = crawling->engine;
    for (int side = 0; side < engine->side_count && engine->job->gate && engine->stopped == NULL; side++) {
        sc_audit_await_left_out(crawling->audits[side], engine->run->skipped);
        sc_prober_resume(crawling->probers[side]);
    }
    sc_prober_resume(crawling->probers[SC_SIDE_CHECKED]);
    count_open_work(crawling);
    if (sc_engine_wait(engine, &crawling->has_preview_answers))
        sc_prober_release(crawling->probers[engine->side_count - 1]);
    count_open_work(crawling);
    sc_engine_wait(engine, &crawling->is_idle);
    for (int side = 0; side < engine->side_count; side++)
        confirm_session(crawling, side);
    sc_comparer_give_up(crawling->comparer);
    for (int side = 0; side < engine->side_count; side++) {
        if (sc_prober_suspects_outage(crawling->probers[side]) && !is_up(crawling, &engine->sides[side].site))
            sc_prober_forget_outage(crawling->probers[side]);
        g_clear_pointer(&crawling->probers[side], sc_prober_free);
        sc_audit_conclude(crawling->audits[side]);
    }
    if (engine->job->content_selector != NULL && !crawling->content_matched)
        sc_run_add_gap(engine->run,
                       "--content matched nothing on any page, so the usual content area was used.");
}

void sc_stage_crawl(ScEngine *engine)
{
    Crawling crawling = {.engine = engine};
    crawling.comparer = sc_comparer_new(engine, count_open_work, &crawling);
    for (int side = 0; side < engine->side_count; side++) {
        crawling.audits[side] = sc_audit_new(&engine->sides[side].audit,
                                             side == SC_SIDE_CHECKED ? engine->run : engine->run->reference,
                                             crawling.audits[SC_SIDE_CHECKED]);
        crawling.probers[side] =
            sc_prober_new(engine->fetcher, &engine->sides[side].scope, sc_audit_probes(crawling.audits[side]),
                          count_open_work, &crawling);
    }
    if (engine->side_count > 1 && sc_traffic_scouting(engine->traffic) != NULL)
        sc_prober_defer(crawling.probers[SC_SIDE_REFERENCE]);
    load_pages(&crawling);
    finish(&crawling);
    for (int side = 0; side < engine->side_count; side++)
        sc_audit_free(crawling.audits[side]);
    sc_comparer_free(crawling.comparer);
    sc_engine_progress(engine, NULL, 0, 0);
}
