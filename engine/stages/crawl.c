/* Loads the frontier's pages. Audits and compares each as it comes, and probes what they point to. */
#include "crawler/crawl.h"

#include "checks/compare/compare.h"
#include "checks/press/failure.h"
#include "crawler/health.h"
#include "crawler/prober.h"
#include "engine/stages/screenshots.h"
#include "engine/stages/sign_in.h"
#include "engine/stages/stages.h"

#include <string.h>

#define MAX_PROBE_ROUNDS 3

typedef struct {
    ScEngine *engine;
    ScAudit *audits[SC_SIDE_COUNT];
    ScProber *probers[SC_SIDE_COUNT];
    GHashTable *rechecks; /* The set of Recheck, which it owns. */
    bool has_all_pages;
    bool is_idle;
    bool has_health;
    bool content_matched;
} Crawling;

/* A page that seems to differ, while one side or both are loaded a second time. */
typedef struct {
    Crawling *crawling;
    ScCrawlPage *page;
    ScFacts *again[SC_SIDE_COUNT];
    int awaited;
} Recheck;

static void free_recheck(gpointer data)
{
    Recheck *recheck = data;
    sc_crawl_page_free(recheck->page);
    for (int side = 0; side < SC_SIDE_COUNT; side++)
        sc_facts_free(recheck->again[side]);
    g_free(recheck);
}

static void count_open_work(void *data)
{
    Crawling *crawling = data;
    unsigned answered = 0;
    unsigned wanted = 0;
    for (int side = 0; side < crawling->engine->side_count; side++) {
        answered += sc_prober_answered(crawling->probers[side]);
        wanted += sc_audit_probes(crawling->audits[side])->len;
    }
    crawling->is_idle = answered == wanted && g_hash_table_size(crawling->rechecks) == 0;
    if (crawling->has_all_pages && answered < wanted)
        sc_engine_progress(crawling->engine, "links", answered, wanted);
}

static ScPairing pairing_of(const ScEngine *engine, const ScCrawlPage *page)
{
    return (ScPairing){.settings = &engine->sides[SC_SIDE_CHECKED].audit,
                       .reference_settings = &engine->sides[SC_SIDE_REFERENCE].audit,
                       .preview = page->facts[SC_SIDE_CHECKED],
                       .reference = page->facts[SC_SIDE_REFERENCE]};
}

static void take_reload(Recheck *recheck, int side, ScFacts *facts)
{
    Crawling *crawling = recheck->crawling;
    recheck->again[side] = facts;
    if (--recheck->awaited > 0)
        return;
    ScPairing pairing = pairing_of(crawling->engine, recheck->page);
    pairing.reference_again = recheck->again[SC_SIDE_REFERENCE];
    pairing.preview_again = recheck->again[SC_SIDE_CHECKED];
    sc_compare_page(&pairing, crawling->engine->run);
    g_hash_table_remove(crawling->rechecks, recheck);
    count_open_work(crawling);
}

static void on_reference_reloaded(ScFacts *facts, void *data)
{
    take_reload(data, SC_SIDE_REFERENCE, facts);
}

static void on_preview_reloaded(ScFacts *facts, void *data)
{
    take_reload(data, SC_SIDE_CHECKED, facts);
}

static void reload(Recheck *recheck, int side, void (*on_done)(ScFacts *facts, void *data))
{
    ScEngine *engine = recheck->crawling->engine;
    recheck->awaited++;
    sc_loader_add(engine->loader,
                  &(ScLoad){.site = &engine->sides[side].site,
                            .url = recheck->page->facts[side]->url,
                            .on_done = on_done,
                            .data = recheck},
                  true);
}

static void compare(Crawling *crawling, ScCrawlPage *page)
{
    ScPairing pairing = pairing_of(crawling->engine, page);
    ScDoubt doubt = sc_compare_unless_lost(&pairing, crawling->engine->run);
    if (doubt == SC_DOUBT_NONE) {
        sc_crawl_page_free(page);
        return;
    }
    Recheck *recheck = g_new(Recheck, 1);
    *recheck = (Recheck){.crawling = crawling, .page = page};
    g_hash_table_add(crawling->rechecks, recheck);
    reload(recheck, SC_SIDE_REFERENCE, on_reference_reloaded);
    if (doubt == SC_DOUBT_BOTH)
        reload(recheck, SC_SIDE_CHECKED, on_preview_reloaded);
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
    for (int side = 0; side < engine->side_count; side++)
        audit(crawling, page, side);
    sc_engine_progress(engine, "pages", engine->run->pages->len, sc_frontier_size(engine->frontier));
    if (engine->side_count > 1)
        compare(crawling, page);
    else
        sc_crawl_page_free(page);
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
    ScHealthCheck *check = sc_health_check_start(engine->loop, engine->fetcher, site, on_health, crawling);
    bool goes_on = sc_engine_wait(engine, &crawling->has_health);
    sc_health_check_free(check);
    return goes_on;
}

static void note_unfinished(gpointer recheck, G_GNUC_UNUSED gpointer same, gpointer run)
{
    sc_compare_give_up(((const Recheck *)recheck)->page->facts[SC_SIDE_CHECKED], run);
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
    count_open_work(crawling);
    sc_engine_wait(engine, &crawling->is_idle);
    for (int side = 0; side < engine->side_count; side++)
        confirm_session(crawling, side);
    if (engine->stopped != NULL)
        sc_loader_halt(engine->loader);
    g_hash_table_foreach(crawling->rechecks, note_unfinished, engine->run);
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
    g_autoptr(GHashTable) rechecks = g_hash_table_new_full(NULL, NULL, free_recheck, NULL);
    Crawling crawling = {.engine = engine, .rechecks = rechecks};
    for (int side = 0; side < engine->side_count; side++) {
        crawling.audits[side] = sc_audit_new(&engine->sides[side].audit,
                                             side == SC_SIDE_CHECKED ? engine->run : engine->run->reference,
                                             crawling.audits[SC_SIDE_CHECKED]);
        crawling.probers[side] =
            sc_prober_new(engine->fetcher, &engine->sides[side].scope, sc_audit_probes(crawling.audits[side]),
                          count_open_work, &crawling);
    }
    load_pages(&crawling);
    finish(&crawling);
    for (int side = 0; side < engine->side_count; side++)
        sc_audit_free(crawling.audits[side]);
    sc_engine_progress(engine, NULL, 0, 0);
}
