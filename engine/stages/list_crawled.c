#include "engine/stages/list_crawled.h"

#include "checks/audit.h"
#include "checks/triage/finish.h"
#include "cli/output/progress.h"
#include "crawler/crawl.h"
#include "engine/stages/browsers.h"
#include "engine/stages/start_page.h"
#include "model/secrets/redact.h"

#include <string.h>

typedef struct {
    ScRun *run;
    ScAudit *audit;
    ScFrontier *frontier;
    ScProgress *progress;
    bool done;
} Survey;

static void on_page(ScCrawlPage *delivered, void *data)
{
    g_autoptr(ScCrawlPage) stop = delivered;
    Survey *survey = data;
    sc_audit_page(survey->audit, stop->facts[SC_SIDE_CHECKED], stop->position == 0)->depth = stop->depth;
    sc_progress_update(survey->progress, "pages", survey->run->pages->len,
                       sc_frontier_size(survey->frontier));
}

static void on_done(void *data)
{
    ((Survey *)data)->done = true;
}

static void crawl(ScSession *session, ScLoader *loader, const ScScope *scope, ScStart *start, ScRun *run)
{
    const ScOptions *options = session->options;
    ScFacts *first = g_steal_pointer(&start->facts[SC_SIDE_CHECKED]);
    g_autoptr(ScProgress) progress = sc_progress_new(options);
    g_autoptr(ScAudit) audit = sc_audit_new(
        &(ScAuditSettings){
            .site = scope->site, .status_only = true, .expects_noindex = sc_facts_show_preview(first)},
        run);
    ScFrontierSettings limits = {*scope, options->max_pages, options->max_depth, options->keep_query, false,
                                 {0, 0}};
    Survey survey = {run, audit, sc_frontier_new(&limits, run), progress, false};
    sc_frontier_add(survey.frontier, first->url)->facts[SC_SIDE_CHECKED] = first;

    ScCrawlSettings settings = {survey.frontier, loader, session->fetcher, {scope->site, NULL},
                                scope->prefix,   NULL,   on_page,          on_done,
                                &survey};
    ScCrawl *crawling = sc_crawl_start(&session->loop, &settings);
    if (!sc_session_wait(session, &survey.done))
        sc_crawl_cut_short(crawling, run);
    sc_crawl_free(crawling);
    sc_frontier_free(survey.frontier);
}

ScRun *sc_survey_crawl(ScSession *session, const ScRobots *robots)
{
    ScRun *run = sc_run_new();
    g_autoptr(ScLoader) loader = sc_browsers_start(session, true);
    g_auto(ScStart) start = {0};
    run->keep_query = session->options->keep_query;
    if (sc_start_load(session, loader, &(ScLoad){0}, &start)) {
        ScScope scope = sc_browsers_scope(session, &session->site, "/", robots);
        crawl(session, loader, &scope, &start, run);
    }
    SC_EACH (const ScSkipped, skipped, run->skipped)
        run->truncated |=
            strcmp(skipped->reason, SC_SKIP_DEPTH) == 0 || strcmp(skipped->reason, SC_SKIP_UNFINISHED) == 0;
    sc_run_redact(run, session->site.credentials);
    sc_checks_finish(run, (const ScRun *const[]){NULL});
    return run;
}
