#include "browser/action/outcome.h"

#include "model/known.h"
#include "model/text.h"

#include <string.h>

#define MAX_REQUESTS 1000

static void put(cJSON *object, const char *name, cJSON *value)
{
    cJSON_DeleteItemFromObjectCaseSensitive(object, name);
    cJSON_AddItemToObject(object, name, value);
}

static cJSON *list_in(cJSON *object, const char *name)
{
    cJSON *list = cJSON_GetObjectItemCaseSensitive(object, name);
    return list != NULL ? list : cJSON_AddArrayToObject(object, name);
}

void sc_outcome_begin(ScPerformer *performer, const cJSON *before)
{
    performer->outcome =
        sc_params("showedExpected", cJSON_CreateBool(sc_json_bool(before, "showsExpected")), NULL);
    if (performer->action.watch == SC_WATCH_CAREFULLY)
        performer->idle = sc_live_page_describe(performer->page);
}

void sc_outcome_end(ScPerformer *performer, cJSON *after)
{
    performer->revealed = cJSON_DetachItemFromObject(after, "revealed");
    while (after->child != NULL)
        cJSON_AddItemToArray(performer->outcome, cJSON_DetachItemViaPointer(after, after->child));
    if (performer->after == NULL)
        performer->after = sc_live_page_describe(performer->page);
}

void sc_outcome_set(ScPerformer *performer, const char *flag)
{
    put(performer->outcome, flag, cJSON_CreateTrue());
}

/* What comes later may be our doing, so the requests and errors are taken down now. */
static void interrupt(ScPerformer *performer)
{
    if (!performer->is_interrupted && performer->after == NULL)
        performer->after = sc_live_page_describe(performer->page);
    performer->is_interrupted = true;
    sc_outcome_set(performer, "isInterrupted");
}

static void note_address(ScPerformer *performer, const char *url)
{
    performer->has_effect = true;
    sc_outcome_set(performer, "leadsOn");
    if (!performer->is_interrupted)
        put(performer->outcome, "address", sc_json_text(url));
}

/* The page and the guard each report a request, in either order. This gives the entry for `url` that still
 * lacks the reporter's `member`, or else a new one. */
static cJSON *note_request(ScPerformer *performer, const char *url, const char *member, ScAskedFor kind)
{
    cJSON *requests = list_in(performer->outcome, "requests");
    cJSON *entry = requests->child;
    int count = 0;
    for (; entry != NULL && ++count < MAX_REQUESTS; entry = entry->next) {
        if (sc_text_equal(sc_json_string(entry, "url"), url) && sc_json_get(entry, member) == NULL)
            break;
    }
    if (entry == NULL) {
        entry =
            sc_params("url", sc_json_text(url), "isLate", cJSON_CreateBool(performer->is_interrupted), NULL);
        cJSON_AddItemToArray(requests, entry);
    }
    if (kind != SC_ASKED_FILE)
        put(entry, "kind", sc_json_text(sc_asked_for_names[kind]));
    performer->has_effect |= kind != SC_ASKED_FILE;
    /* Past the limit, the last entry only keeps the kinds. */
    return count < MAX_REQUESTS ? entry : NULL;
}

static void note_prompt(ScPerformer *performer, const char *name)
{
    cJSON *prompts = list_in(performer->outcome, "prompts");
    performer->has_effect = true;
    if (cJSON_GetArraySize(prompts) < MAX_REQUESTS)
        cJSON_AddItemToArray(prompts, sc_json_text(name));
}

static ScAskedFor kind_of(const char *type)
{
    if (g_str_equal(type, "Document"))
        return SC_ASKED_DOCUMENT;
    if (g_str_equal(type, "Ping"))
        return SC_ASKED_BEACON;
    return g_strv_contains((const char *[]){"Fetch", "XHR", "EventSource", NULL}, type) ? SC_ASKED_DATA
                                                                                        : SC_ASKED_FILE;
}

static void on_request(ScPerformer *performer, const cJSON *params)
{
    const cJSON *request = sc_json_get(params, "request");
    const char *url = sc_json_string(request, "url");
    const char *type = sc_json_string(params, "type");
    if (url == NULL || type == NULL || !g_str_has_prefix(url, "http") ||
        sc_url_text_is_noise(url, performer->page->load->site->start))
        return;
    g_autofree char *plain = g_strndup(url, strcspn(url, "?"));
    if (performer->outcome == NULL && performer->polled != NULL)
        g_hash_table_add(performer->polled, g_steal_pointer(&plain));
    if (performer->outcome == NULL ||
        (performer->polled != NULL && g_hash_table_contains(performer->polled, plain)))
        return;
    cJSON *entry = note_request(performer, url, "method", kind_of(type));
    if (entry == NULL)
        return;
    sc_json_add_string(entry, "method", sc_json_string(request, "method"));
    /* The browser does not show us a file, a stream or a long body. */
    const char *body = sc_json_string(request, "postData");
    body = body == NULL && sc_json_bool(request, "hasPostData") ? SC_UNREAD : body;
    cJSON_AddItemToObject(entry, "fields", sc_request_fields(url, body));
}

static void on_page_event(ScPerformer *performer, const char *method, const cJSON *params)
{
    const char *url = sc_json_string(params, "url");
    bool is_main = sc_text_equal(sc_json_string(params, "frameId"), performer->page->tab->target->id);
    if (g_str_equal(method, "Page.javascriptDialogOpening")) {
        note_prompt(performer, "dialog");
        if (sc_text_equal(sc_json_string(params, "type"), "alert"))
            put(performer->outcome, "alert", sc_json_text(sc_json_string(params, "message")));
    } else if (g_str_equal(method, "Browser.downloadWillBegin")) {
        note_prompt(performer, "download");
    } else if (g_str_equal(method, "Page.fileChooserOpened")) {
        note_prompt(performer, "file chooser");
    } else if (g_str_equal(method, "Page.frameRequestedNavigation")) {
        note_request(performer, url, "kind", SC_ASKED_DOCUMENT);
    } else if (g_str_equal(method, "Page.windowOpen")) {
        note_request(performer, url, "kind", SC_ASKED_DOCUMENT);
        interrupt(performer);
    } else if (g_str_equal(method, "Page.navigatedWithinDocument") && is_main && url != NULL &&
               !g_str_has_suffix(url, "#")) {
        note_request(performer, url, "kind", SC_ASKED_ROUTE);
        note_address(performer, url);
    }
}

static void on_event(const char *method, cJSON *params, void *data)
{
    ScPerformer *performer = data;
    const char *error = sc_json_string(params, "errorText");
    if (performer->page == NULL)
        return;
    if (g_str_equal(method, "Page.frameNavigated"))
        performer->has_left |= sc_json_get(sc_json_get(params, "frame"), "parentId") == NULL;
    else if (g_str_equal(method, "Network.requestWillBeSent"))
        on_request(performer, params);
    else if (performer->outcome == NULL)
        return;
    else if (error == NULL)
        on_page_event(performer, method, params);
    else if (g_str_has_prefix(error, "net::ERR_BLOCKED_BY_CLIENT") &&
             !sc_text_equal(sc_json_string(params, "type"), "Ping"))
        interrupt(performer);
}

static void on_hold(ScHold hold, const char *url, void *data)
{
    ScPerformer *performer = data;
    if (performer->outcome == NULL)
        return;
    if (hold == SC_HOLD_NOTHING) {
        note_prompt(performer, "browser");
        return;
    }
    /* The page's own events tell the kind of the others. */
    ScAskedFor kind = hold == SC_HOLD_OTHER    ? SC_ASKED_DATA
                      : hold == SC_HOLD_POP_UP ? SC_ASKED_DOCUMENT
                                               : SC_ASKED_FILE;
    cJSON_AddTrueToObject(note_request(performer, url, "isHeld", kind), "isHeld");
    if (hold == SC_HOLD_NAVIGATION)
        note_address(performer, url);
    else if (hold != SC_HOLD_POP_UP)
        sc_outcome_set(performer, "heldWrite");
    /* The tab's events say when the page hears of its own request. What it threw before that still counts. */
    if (hold != SC_HOLD_UNSEEN && hold != SC_HOLD_REQUEST)
        interrupt(performer);
}

static void on_failed_write(const char *description, void *data)
{
    const ScPerformer *performer = data;
    if (performer->outcome != NULL && sc_json_get(performer->outcome, "failedWrite") == NULL)
        sc_json_add_string(performer->outcome, "failedWrite", description);
}

ScGuardHandlers sc_outcome_handlers(ScPerformer *performer)
{
    return (ScGuardHandlers){on_event, on_hold, on_failed_write, performer};
}
