#include "engine/stages/screenshots.h"

#include "engine/stages/stages.h"

#define MAX_PAGES 6
#define MAX_OUTLINED 20

typedef struct {
    GBytes **picture;
    GPtrArray *selectors;
    bool done;
} Retake;

/* The selectors of the page's new errors, or NULL if none of them can be seen. `first` is
 * its first finding. */
static GPtrArray *selectors_of(const ScRun *run, guint first)
{
    GPtrArray *selectors = NULL;
    const char *page = g_array_index(run->findings, ScFinding, first).page;
    for (guint i = first; i < run->findings->len; i++) {
        const ScFinding *finding = &g_array_index(run->findings, ScFinding, i);
        if (finding->page != page)
            break;
        if (finding->state != SC_STATE_NEW || finding->severity != SC_SEVERITY_ERROR ||
            g_str_equal(finding->rule, "status/load-failed"))
            continue;
        if (selectors == NULL)
            selectors = g_ptr_array_new_with_free_func(g_free);
        if (finding->selector != NULL && selectors->len < MAX_OUTLINED)
            g_ptr_array_add(selectors, g_strdup(finding->selector));
    }
    return selectors;
}

/* Taking it at once saves loading the page again, but only works where any error is a new one. */
GPtrArray *sc_screenshot_plan(ScEngine *engine, const ScFacts *facts)
{
    if (!engine->job->screenshots || engine->side_count > 1 || engine->job->baseline != NULL ||
        engine->screenshots_planned == MAX_PAGES)
        return NULL;
    g_autoptr(ScRun) scratch = sc_run_new();
    scratch->passes = engine->job->passes;
    g_autoptr(ScAudit) audit = sc_audit_new(&engine->sides[SC_SIDE_CHECKED].audit, scratch, NULL);
    sc_audit_page(audit, facts, false);
    GPtrArray *selectors = scratch->findings->len > 0 ? selectors_of(scratch, 0) : NULL;
    engine->screenshots_planned += selectors != NULL;
    return selectors;
}

static GPtrArray *plan_picture(G_GNUC_UNUSED const ScFacts *facts, void *data)
{
    return g_ptr_array_ref(((Retake *)data)->selectors);
}

static void on_loaded(ScFacts *facts, void *data)
{
    Retake *retake = data;
    *retake->picture = g_steal_pointer(&facts->screenshot);
    retake->done = true;
    sc_facts_free(facts);
}

static void free_retake(gpointer data)
{
    g_ptr_array_unref(((Retake *)data)->selectors);
    g_free(data);
}

static void order(ScLoader *loader, const ScSite *site, const char *page, const Retake *wanted,
                  GPtrArray *retakes)
{
    g_autoptr(ScUrl) checked = sc_url_parse(page);
    g_autoptr(ScUrl) url = sc_url_on_origin(checked, site->start->origin);
    Retake *retake = g_memdup2(wanted, sizeof *wanted);
    g_ptr_array_add(retakes, retake);
    sc_loader_add(loader,
                  &(ScLoad){.site = site,
                            .url = url,
                            .purpose = SC_PURPOSE_ENTRY,
                            .plan_picture = plan_picture,
                            .on_done = on_loaded,
                            .data = retake},
                  false);
}

static void order_missing(ScEngine *engine, ScPage *page, GPtrArray *selectors, GPtrArray *retakes)
{
    bool can_be_seen = !page->is_file && page->status != 429 && !sc_status_is_transient(page->status);
    if (page->screenshot == NULL && can_be_seen)
        order(engine->loader, &engine->sides[SC_SIDE_CHECKED].site, page->url,
              &(Retake){&page->screenshot, g_ptr_array_ref(selectors), false}, retakes);
    if (engine->side_count > 1 && can_be_seen)
        order(engine->loader, &engine->sides[SC_SIDE_REFERENCE].site, page->url,
              &(Retake){&page->reference_screenshot, g_ptr_array_new(), false}, retakes);
}

void sc_stage_screenshots(ScEngine *engine)
{
    const ScRun *run = engine->run;
    g_autoptr(GPtrArray) retakes = g_ptr_array_new_with_free_func(free_retake);
    unsigned chosen = 0;
    guint finding = 0;
    for (guint i = 0; i < run->pages->len; i++) {
        ScPage *page = run->pages->pdata[i];
        guint first = finding;
        while (finding < run->findings->len &&
               g_array_index(run->findings, ScFinding, finding).page == page->url)
            finding++;
        g_autoptr(GPtrArray) selectors =
            finding > first && chosen < MAX_PAGES ? selectors_of(run, first) : NULL;
        chosen += selectors != NULL;
        if (selectors == NULL)
            g_clear_pointer(&page->screenshot, g_bytes_unref);
        else if (engine->stopped == NULL)
            order_missing(engine, page, selectors, retakes);
    }
    for (guint i = 0; i < retakes->len; i++)
        sc_engine_wait(engine, &((Retake *)retakes->pdata[i])->done);
    sc_loader_halt(engine->loader);
}
