/* The verbs that are for the tab and not for its page. */
#include "browser/action/verbs.h"

#define MAX_WINDOW_PIXELS 10000

static void on_set(G_GNUC_UNUSED cJSON *result, const char *error, void *data)
{
    if (error != NULL)
        sc_step_fail(data, SC_FAILURE_OTHER, error);
    else
        sc_step_done(data);
}

static void set_viewport(ScStep *step)
{
    ScPerformer *performer = sc_performer_of(step);
    const cJSON *fields = performer->action.details;
    performer->width = CLAMP(sc_json_int(fields, "width"), 1, MAX_WINDOW_PIXELS);
    performer->height = CLAMP(sc_json_int(fields, "height"), 1, MAX_WINDOW_PIXELS);
    sc_tab_call(
        step->page->tab,
        (ScCall){.method = "Emulation.setTouchEmulationEnabled",
                 .params = sc_params("enabled", cJSON_CreateBool(sc_json_bool(fields, "hasTouch")), NULL)});
    cJSON *screen = sc_params("width", cJSON_CreateNumber(performer->width), "height",
                              cJSON_CreateNumber(performer->height), "deviceScaleFactor",
                              cJSON_CreateNumber(CLAMP(sc_json_int(fields, "deviceScaleFactor"), 1, 3)),
                              "mobile", cJSON_CreateBool(sc_json_bool(fields, "isMobile")), NULL);
    sc_tab_call(step->page->tab,
                (ScCall){NULL, "Emulation.setDeviceMetricsOverride", screen, on_set, step, 0});
}

static cJSON *describe_network(const ScPerformer *performer)
{
    const cJSON *fields = performer->action.details;
    return sc_params("offline", cJSON_CreateBool(performer->is_offline), "latency",
                     cJSON_CreateNumber(sc_json_int(fields, "latency")), "downloadThroughput",
                     cJSON_CreateNumber(sc_json_int(fields, "download")), "uploadThroughput",
                     cJSON_CreateNumber(sc_json_int(fields, "upload")), NULL);
}

/* The second call is for navigator.onLine. Browsers that lack these two have one that does both. */
static void on_throttled(G_GNUC_UNUSED cJSON *result, const char *error, void *data)
{
    ScStep *step = data;
    const char *method = error == NULL ? "Network.overrideNetworkState" : "Network.emulateNetworkConditions";
    sc_tab_call(step->page->tab, (ScCall){NULL, method, describe_network(step->argument), on_set, step, 0});
}

static void emulate_network(ScStep *step)
{
    ScPerformer *performer = sc_performer_of(step);
    const cJSON *fields = performer->action.details;
    performer->is_offline = sc_json_int(fields, "download") == 0 && sc_json_int(fields, "upload") == 0;
    cJSON *rule = describe_network(performer);
    cJSON_AddStringToObject(rule, "urlPattern", "");
    cJSON *params = sc_params("emulateOfflineServiceWorker", cJSON_CreateBool(performer->is_offline), NULL);
    cJSON_AddItemToArray(cJSON_AddArrayToObject(params, "matchedNetworkConditions"), rule);
    sc_tab_call(step->page->tab,
                (ScCall){NULL, "Network.emulateNetworkConditionsByRule", params, on_throttled, step, 0});
}

static void on_change(ScStep *step, ScNavigationChange change)
{
    if (change != SC_NAVIGATION_DOM_READY && change != SC_NAVIGATION_ENDED)
        return;
    g_autoptr(ScFacts) facts = sc_live_page_describe(step->page);
    g_autofree char *reason = g_strconcat("the page did not load: ", facts->reason, NULL);
    if (facts->failure != SC_FAILURE_NONE && facts->status < 400)
        sc_step_fail(step, facts->failure, reason);
    else
        sc_step_done(step);
}

static void navigate(ScStep *step)
{
    ScLivePage *page = step->page;
    const ScUrl *url = sc_performer_of(step)->action.address;
    if (url == NULL) {
        sc_step_done(step);
    } else if (sc_is_other_side(page->settings, page->load->site, url)) {
        sc_step_fail(step, SC_FAILURE_OTHER,
                     "it leads to the other of the two sites, where the recording is not to run");
    } else {

        sc_live_page_expect(page, url);
        sc_tab_load(page->tab, page->load, url);
    }
}

const ScStepKind sc_verb_navigate = {.start = navigate, .on_change = on_change};
const ScStepKind sc_verb_set_viewport = {.start = set_viewport};
const ScStepKind sc_verb_emulate_network = {.start = emulate_network};
