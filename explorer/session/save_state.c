/* The step that reads the browser's cookies and the page's storage. */
#include "browser/steps/steps.h"
#include "explorer/session/steps.h"
#include "model/json.h"

static cJSON **saved_by(const ScStep *step)
{
    return (cJSON **)step->argument;
}

static void on_stores(cJSON *value, G_GNUC_UNUSED const char *error, void *data)
{
    if (cJSON_IsObject(value))
        cJSON_AddItemToObject(*saved_by(data), "stored", cJSON_Duplicate(value, true));
    sc_step_done(data);
}

static void on_cookies(cJSON *result, const char *error, void *data)
{
    ScStep *step = data;
    const ScLivePage *page = step->page;
    if (error != NULL) {
        sc_step_fail(step, SC_FAILURE_OTHER, error);
        return;
    }
    cJSON_Delete(*saved_by(step));
    *saved_by(step) = cJSON_Duplicate(result, true);
    if (page->phase == SC_PAGE_READY && sc_site_trusts(page->load->site, sc_navigation_url(page->navigation)))
        sc_step_call(step, "readStores", NULL, on_stores);
    else
        sc_step_done(step);
}

static void start(ScStep *step)
{
    const ScTab *tab = step->page->tab;
    cJSON *params = sc_params("browserContextId", cJSON_CreateString(sc_tab_context(tab)), NULL);
    sc_connection_call(sc_tab_connection(tab),
                       &(ScCall){NULL, "Storage.getCookies", params, on_cookies, step, 0});
}

static void on_change(ScStep *step, ScNavigationChange change)
{
    if (change == SC_NAVIGATION_DOCUMENT || change == SC_NAVIGATION_ENDED)
        sc_step_run(step, (const ScStepOrder[]){{&sc_step_settle, NULL}, {0}}, start);
}

const ScStepKind sc_step_save_state = {.repeatable = true, .start = start, .on_change = on_change};
