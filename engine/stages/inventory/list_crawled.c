/* Lists the pages that the crawl found. */
#include "checks/triage/triage.h"
#include "engine/stages/inventory/listing.h"
#include "engine/stages/stages.h"
#include "model/text.h"
#include "sitemap/crawled.h"

static size_t count_skipped(const ScRun *run, const char *reason)
{
    size_t count = 0;
    SC_EACH (const ScSkipped, skipped, run->skipped)
        count += g_str_equal(skipped->reason, reason);
    return count;
}

static void warn_of_cap(ScEngine *engine, const char *reason, const char *option, unsigned cap)
{
    size_t count = count_skipped(engine->run, reason);
    engine->inventory.truncated |= count > 0;
    if (count > 0)
        sc_engine_notify(engine, SC_NOTICE_WARNING,
                         "%s %u left out at least %zu URL%s; raise it to list more.", option, cap, count,
                         sc_text_plural(count));
}

static void list_crawled(ScEngine *engine)
{
    ScRun *run = engine->run;
    sc_checks_finish(run, (const ScRun *const[]){NULL});
    if (!sc_crawled_has_page(run)) {
        const ScFinding *cause = run->findings->len > 0 ? &g_array_index(run->findings, ScFinding, 0) : NULL;
        if (cause != NULL)
            sc_engine_stop(engine, "%s: %s. Start from a page that works", cause->page, cause->message);
        return;
    }
    sc_engine_begin_source(engine, "crawl");
    sc_crawled_offer(run, engine->listing, engine->job->for_search_engines);
    engine->inventory.truncated = run->truncated || count_skipped(run, SC_SKIP_UNFINISHED) > 0;
    warn_of_cap(engine, SC_SKIP_LIMIT, "--max-pages", engine->job->max_pages);
    warn_of_cap(engine, SC_SKIP_DEPTH, "--max-depth", engine->job->max_depth);
    sc_engine_end_source(engine, run->gaps);
}

const ScStage sc_stage_list_crawled = {.finish = list_crawled};
