/* The step that does a recorded step which is for the tab and not for its page. */
#include "explorer/journey/playback.h"

#define MAX_WINDOW_PIXELS 10000

static void on_set(G_GNUC_UNUSED cJSON *result, const char *error, void *data)
{
    if (error != NULL)
        sc_step_fail(data, SC_FAILURE_OTHER, error);
    else
        sc_step_done(data);
}

static void set_viewport(ScStep *step, ScPlayback *playback, const cJSON *fields)
{
    playback->width = CLAMP(sc_json_int(fields, "width"), 1, MAX_WINDOW_PIXELS);
    playback->height = CLAMP(sc_json_int(fields, "height"), 1, MAX_WINDOW_PIXELS);
    sc_tab_call(
        step->page->tab,
        (ScCall){.method = "Emulation.setTouchEmulationEnabled",
                 .params = sc_params("enabled", cJSON_CreateBool(sc_json_bool(fields, "hasTouch")), NULL)});
    cJSON *screen = sc_params("width", cJSON_CreateNumber(playback->width), "height",
                              cJSON_CreateNumber(playback->height), "deviceScaleFactor",
                              cJSON_CreateNumber(CLAMP(sc_json_int(fields, "deviceScaleFactor"), 1, 3)),
                              "mobile", cJSON_CreateBool(sc_json_bool(fields, "isMobile")), NULL);
    sc_tab_call(step->page->tab,
                (ScCall){NULL, "Emulation.setDeviceMetricsOverride", screen, on_set, step, 0});
}

static cJSON *describe_network(const ScPlayback *playback)
{
    const cJSON *fields = sc_playback_step(playback)->fields;
    return sc_params("offline", cJSON_CreateBool(playback->is_offline), "latency",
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

static void emulate_network(ScStep *step, ScPlayback *playback, const cJSON *fields)
{
    playback->is_offline = sc_json_int(fields, "download") == 0 && sc_json_int(fields, "upload") == 0;
    cJSON *rule = describe_network(playback);
    cJSON_AddStringToObject(rule, "urlPattern", "");
    cJSON *params = sc_params("emulateOfflineServiceWorker", cJSON_CreateBool(playback->is_offline), NULL);
    cJSON_AddItemToArray(cJSON_AddArrayToObject(params, "matchedNetworkConditions"), rule);
    sc_tab_call(step->page->tab,
                (ScCall){NULL, "Network.emulateNetworkConditionsByRule", params, on_throttled, step, 0});
}

static void on_change(ScStep *step, ScNavigationChange change)
{
    const bool *is_navigating = step->state;
    if (!*is_navigating || (change != SC_NAVIGATION_DOM_READY && change != SC_NAVIGATION_ENDED))
        return;
    g_autoptr(ScFacts) facts = sc_live_page_describe(step->page);
    g_autofree char *reason = g_strconcat("the page did not load: ", facts->reason, NULL);
    if (facts->failure != SC_FAILURE_NONE && facts->status < 400)
        sc_step_fail(step, facts->failure, reason);
    else
        sc_step_done(step);
}

static void navigate(ScStep *step, const ScPlayback *playback, const cJSON *fields)
{
    ScLivePage *page = step->page;
    g_autoptr(ScUrl) url = sc_recording_move(playback->recording, sc_json_string(fields, "url"),
                                             page->load->site->start->origin);
    if (url == NULL) {
        sc_step_done(step);
    } else if (sc_is_other_side(page->settings, page->load->site, url)) {
        sc_step_fail(step, SC_FAILURE_OTHER,
                     "it leads to the other of the two sites, where the recording is not to run");
    } else {
        *(bool *)step->state = true;
        sc_live_page_expect(page, url);
        sc_tab_load(page->tab, page->load, url);
    }
}

static void start(ScStep *step)
{
    ScPlayback *playback = (ScPlayback *)step->argument;
    const ScRecordedStep *act = sc_playback_step(playback);
    if (act->does.verb == SC_VERB_SET_VIEWPORT)
        set_viewport(step, playback, act->fields);
    else if (act->does.verb == SC_VERB_EMULATE_NETWORK)
        emulate_network(step, playback, act->fields);
    else
        navigate(step, playback, act->fields);
}

const ScStepKind sc_step_steer = {.state_size = sizeof(bool), .start = start, .on_change = on_change};
