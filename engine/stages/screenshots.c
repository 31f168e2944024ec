#include "engine/stages/screenshots.h"

#define MAX_OUTLINED 20

typedef struct {
    GBytes **picture;
    GPtrArray *selectors;
    bool done;
} Errand;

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

GPtrArray *sc_pictures_plan(const ScAuditSettings *settings, const ScFacts *facts)
{
    g_autoptr(ScRun) scratch = sc_run_new();
    g_autoptr(ScAudit) audit = sc_audit_new(settings, scratch);
    sc_audit_page(audit, facts, false);
    return scratch->findings->len > 0 ? selectors_of(scratch, 0) : NULL;
}

static GPtrArray *plan_picture(G_GNUC_UNUSED const ScFacts *facts, void *data)
{
    return g_ptr_array_ref(((Errand *)data)->selectors);
}

static void on_loaded(ScFacts *facts, void *data)
{
    Errand *errand = data;
    *errand->picture = g_steal_pointer(&facts->screenshot);
    errand->done = true;
    sc_facts_free(facts);
}

static void free_errand(gpointer data)
{
    g_ptr_array_unref(((Errand *)data)->selectors);
    g_free(data);
}

static void order(ScLoader *loader, const ScSite *site, const char *page, const Errand *wanted,
                  GPtrArray *errands)
{
    g_autoptr(ScUrl) checked = sc_url_parse(page);
    g_autoptr(ScUrl) url = sc_url_on_origin(checked, site->start->origin);
    Errand *errand = g_memdup2(wanted, sizeof *wanted);
    g_ptr_array_add(errands, errand);
    sc_loader_add(loader, &(ScLoad){site, url, SC_PURPOSE_ENTRY, plan_picture, on_loaded, errand}, false);
}

static void order_missing(ScSession *session, ScLoader *loader, ScPage *page, GPtrArray *selectors,
                          GPtrArray *errands)
{
    bool can_be_seen = !page->is_file && page->status != 429 && !sc_status_is_transient(page->status);
    if (page->screenshot == NULL && can_be_seen)
        order(loader, &session->site, page->url,
              &(Errand){&page->screenshot, g_ptr_array_ref(selectors), false}, errands);
    if (session->reference.start != NULL && can_be_seen)
        order(loader, &session->reference, page->url,
              &(Errand){&page->reference_screenshot, g_ptr_array_new(), false}, errands);
}

void sc_pictures_complete(ScSession *session, ScLoader *loader, ScRun *run)
{
    g_autoptr(GPtrArray) errands = g_ptr_array_new_with_free_func(free_errand);
    unsigned chosen = 0;
    guint finding = 0;
    for (guint i = 0; i < run->pages->len; i++) {
        ScPage *page = run->pages->pdata[i];
        guint first = finding;
        while (finding < run->findings->len &&
               g_array_index(run->findings, ScFinding, finding).page == page->url)
            finding++;
        g_autoptr(GPtrArray) selectors =
            finding > first && chosen < SC_MAX_PICTURES ? selectors_of(run, first) : NULL;
        chosen += selectors != NULL;
        if (selectors == NULL)
            g_clear_pointer(&page->screenshot, g_bytes_unref);
        else if (session->ended == NULL)
            order_missing(session, loader, page, selectors, errands);
    }
    for (guint i = 0; i < errands->len; i++)
        sc_session_wait(session, &((Errand *)errands->pdata[i])->done);
    sc_loader_halt(loader);
}
