#include "explorer/press/activity.h"

#include "model/json.h"
#include "model/known.h"
#include "model/text.h"

#include <string.h>

/* What comes later may be our doing, so the press is described now. */
static void note_hold(const ScActivity *activity)
{
    ScPress *press = activity->press;
    if (!press->held && press->after == NULL)
        press->after = sc_live_page_describe(activity->page);
    press->held = true;
}

static void note_lead(const ScActivity *activity, const char *url)
{
    ScPress *press = activity->press;
    press->effects |= SC_EFFECT_LEADS;
    if (!press->held)
        press->lead = sc_facts_keep(activity->loaded, url);
}

static void note_address(const ScActivity *activity, const char *url)
{
    ScPress *press = activity->press;
    const char *local = url != NULL ? sc_url_text_local(url) : "";
    if (!press->held && press->mistake == NULL && strstr(local, "/undefined") != NULL &&
        sc_text_matches(local, "^([^?#]*|[^#]*#!?(/[^?]*)?)/undefined([/?#]|$)"))
        press->mistake = sc_facts_keep(activity->loaded, url);
}

static void on_request(const ScActivity *activity, const cJSON *params)
{
    static const char *const asking[] = {"Fetch", "XHR", "EventSource", "Document", NULL};
    const cJSON *request = sc_json_get(params, "request");
    const char *url = sc_json_string(request, "url");
    const char *type = sc_json_string(params, "type");
    if (url == NULL || type == NULL || !g_str_has_prefix(url, "http") ||
        sc_url_text_is_noise(url, activity->page->load->site->start))
        return;
    g_autofree char *plain = g_strndup(url, strcspn(url, "?"));
    if (activity->press == NULL && activity->polls != NULL)
        g_hash_table_add(activity->polls, g_steal_pointer(&plain));
    if (activity->press == NULL || (activity->polls != NULL && g_hash_table_contains(activity->polls, plain)))
        return;
    note_address(activity, url);
    if (g_strv_contains(asking, type))
        activity->press->effects |= SC_EFFECT_ASKS;
    else if (g_str_equal(type, "Ping"))
        activity->press->effects |= SC_EFFECT_BEACON;
}

static void on_page_event(const ScActivity *activity, const char *method, const cJSON *params)
{
    static const char *const asking[] = {
        "Page.javascriptDialogOpening",  "Browser.downloadWillBegin", "Page.fileChooserOpened",
        "Page.frameRequestedNavigation", "Page.windowOpen",           NULL};
    const char *url = sc_json_string(params, "url");
    bool is_main = sc_text_equal(sc_json_string(params, "frameId"), sc_tab_frame(activity->page->tab));
    if (g_strv_contains(asking, method))
        activity->press->effects |= SC_EFFECT_ASKS;
    if (g_str_equal(method, "Page.windowOpen")) {
        note_address(activity, url);
        note_hold(activity);
    } else if (is_main && g_str_equal(method, "Page.frameRequestedNavigation")) {
        note_address(activity, url);
    } else if (is_main && g_str_equal(method, "Page.navigatedWithinDocument") && url != NULL &&
               !g_str_has_suffix(url, "#")) {
        note_address(activity, url);
        note_lead(activity, url);
    }
}

static void on_event(const char *method, cJSON *params, void *data)
{
    ScActivity *activity = data;
    if (g_str_equal(method, "Page.frameNavigated"))
        activity->has_left |= sc_json_get(sc_json_get(params, "frame"), "parentId") == NULL;
    if (g_str_equal(method, "Network.requestWillBeSent"))
        on_request(activity, params);
    if (activity->press == NULL)
        return;
    const char *error = sc_json_string(params, "errorText");
    if (g_str_has_prefix(method, "Page.") || g_str_has_prefix(method, "Browser."))
        on_page_event(activity, method, params);
    else if (error != NULL && g_str_has_prefix(error, "net::ERR_BLOCKED_BY_CLIENT") &&
             !sc_text_equal(sc_json_string(params, "type"), "Ping"))
        note_hold(activity);
}

static void on_hold(ScHold hold, const char *url, void *data)
{
    const ScActivity *activity = data;
    if (activity->press == NULL)
        return;
    note_address(activity, url);
    /* The tab's events say when the page hears of its own request. What it threw before that still counts. */
    if (hold == SC_HOLD_UNSEEN || hold == SC_HOLD_REQUEST) {
        activity->press->is_cut = true;
        return;
    }
    if (hold == SC_HOLD_NAVIGATION)
        note_lead(activity, url);
    else
        activity->press->effects |= SC_EFFECT_ASKS;
    activity->press->is_cut |= hold == SC_HOLD_OTHER;
    if (hold != SC_HOLD_NOTHING)
        note_hold(activity);
}

static void on_failed_write(const char *description, void *data)
{
    const ScActivity *activity = data;
    if (activity->press != NULL && activity->press->failed_write == NULL)
        activity->press->failed_write = sc_facts_keep(activity->loaded, description);
}

ScGuardHandlers sc_activity_handlers(ScActivity *activity)
{
    return (ScGuardHandlers){on_event, on_hold, on_failed_write, activity};
}
