#include "browser/traffic/tab_traffic.h"

#include "model/json.h"
#include "model/text.h"

void sc_tab_traffic_clear(ScTabTraffic *tab)
{
    sc_url_free(tab->page);
    g_clear_pointer(&tab->held, g_ptr_array_unref);
    *tab = (ScTabTraffic){0};
}

void sc_tab_traffic_begin(ScTabTraffic *tab, ScSituation situation)
{
    sc_tab_traffic_clear(tab);
    situation.page = tab->page = sc_url_copy(situation.page);
    tab->situation = situation;
    tab->held = g_ptr_array_new();
}

static void move_to(ScTabTraffic *tab, const char *href)
{
    sc_url_free(tab->page);
    tab->situation.page = tab->page = sc_url_parse(href);
}

/* The browser tells of a document's request before the document can make any. */
void sc_tab_traffic_event(ScTabTraffic *tab, const char *frame, const char *method, const cJSON *params)
{
    bool runs_user_steps =
        tab->situation.moment == SC_MOMENT_USER_STEPS || tab->situation.moment == SC_MOMENT_LANDING;
    if (!runs_user_steps || !sc_text_equal(sc_json_string(params, "frameId"), frame))
        return;
    if (g_str_equal(method, "Network.requestWillBeSent") &&
        sc_text_equal(sc_json_string(params, "type"), "Document"))
        move_to(tab, sc_json_string(sc_json_get(params, "request"), "url"));
    else if (g_str_equal(method, "Page.navigatedWithinDocument"))
        move_to(tab, sc_json_string(params, "url"));
}
