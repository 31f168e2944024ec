/* A tab that plays a snapshot has no network. inject/played_socket.js stands in for its WebSockets, and asks
 * here for what each received when it was recorded. */
#include "browser/pool/scripts.h"
#include "browser/pool/tab.h"
#include "model/known.h"
#include "model/snapshot/snapshot.h"
#include "model/text.h"

#define BINDING "sitecheckSocket"
#define DELIVER "(id, messages) => globalThis[Symbol.for('sitecheck sockets')](id, messages)"

void sc_tab_play_sockets(ScTab *tab)
{
    g_autofree char *source = sc_script_with_options(
        sc_script_played_socket, sc_params("devSocket", sc_json_text(SC_DEV_SOCKET), NULL));
    sc_tab_await(tab, "Runtime.addBinding", sc_params("name", sc_json_text(BINDING), NULL));
    sc_tab_await(tab, "Page.addScriptToEvaluateOnNewDocument",
                 sc_params("source", sc_json_text(source), NULL));
}

void sc_tab_socket_event(ScTab *tab, const char *method, const cJSON *params)
{
    const ScSituation *at = &tab->traffic.situation;
    if (!g_str_equal(method, "Runtime.bindingCalled") ||
        !sc_text_equal(sc_json_string(params, "name"), BINDING) || at->site == NULL ||
        at->site->snapshot == NULL)
        return;
    g_autoptr(cJSON) asked = cJSON_Parse(sc_json_string(params, "payload"));
    const char *url = sc_json_string(asked, "url");
    if (url == NULL)
        return;
    g_autoptr(cJSON) headers = cJSON_CreateArray();
    sc_header_list_add(headers, SC_SOCKET_PAGE, at->page->path);
    g_autoptr(cJSON) request = sc_entry_new("GET", url, headers, NULL);
    g_autoptr(ScPlayed) played = sc_snapshot_play(at->site->snapshot, request);
    if (played == NULL || played->messages == NULL) {
        if (!sc_json_bool(asked, "isDevServers"))
            sc_traffic_note_unrecorded(tab->traffic.run, at->page, url);
        return;
    }
    cJSON *arguments = cJSON_CreateArray();
    cJSON_AddItemToArray(arguments, sc_params("value", cJSON_CreateNumber(sc_json_int(asked, "id")), NULL));
    cJSON_AddItemToArray(arguments, sc_params("value", g_steal_pointer(&played->messages), NULL));
    sc_tab_call(
        tab, (ScCall){.method = "Runtime.callFunctionOn",
                      .params = sc_params("functionDeclaration", sc_json_text(DELIVER), "executionContextId",
                                          cJSON_CreateNumber(sc_json_int(params, "executionContextId")),
                                          "arguments", arguments, NULL)});
}
