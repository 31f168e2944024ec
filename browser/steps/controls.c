#include "browser/steps/controls.h"

#include "browser/pool/alias.h"
#include "model/text.h"

void sc_step_call_pressing(ScStep *step, const char *function, cJSON *options, ScReplyFunc on_value)
{
    options = options != NULL ? options : cJSON_CreateObject();
    cJSON_AddItemToObject(options, "barred", sc_json_strings(step->page->settings->never_pressed));
    sc_step_call(step, function, options, on_value);
}

static const char *text_of(ScFacts *facts, const cJSON *item, const char *name)
{
    return sc_json_string(item, name) != NULL ? sc_facts_keep(facts, sc_json_string(item, name)) : "";
}

guint sc_controls_read(ScFacts *facts, const cJSON *answer, ScControl common)
{
    GPtrArray *controls = sc_pressing_of(facts)->controls;
    guint first = controls->len;
    sc_record_set(facts, cJSON_Duplicate(sc_json_get(answer, "clipped"), true), "clipped");
    SC_JSON_EACH (item, sc_json_get(answer, "controls")) {
        common.name = text_of(facts, item, "name");
        common.label = text_of(facts, item, "label");
        common.kind = text_of(facts, item, "kind");
        common.address = text_of(facts, item, "address");
        common.selector = text_of(facts, item, "selector");
        common.link = sc_text_is_blank(sc_json_string(item, "link")) ? NULL : text_of(facts, item, "link");
        common.uid = sc_json_int(item, "uid");
        common.nth = sc_json_int(item, "nth");
        common.turn = sc_json_int(item, "turn");
        common.disabled = sc_json_bool(item, "disabled");
        common.barred = sc_json_bool(item, "barred");
        common.current = sc_json_bool(item, "current");
        g_ptr_array_add(controls, g_memdup2(&common, sizeof common));
    }
    return first;
}

static cJSON *for_browser(const ScLoadSettings *settings, const char *text)
{
    g_autofree char *spelled = text != NULL ? sc_alias_for_browser(settings, text) : NULL;
    return spelled != NULL ? cJSON_CreateString(spelled) : cJSON_CreateNull();
}

cJSON *sc_control_describe(const ScLoadSettings *settings, const ScControl *control)
{
    if (control == NULL)
        return cJSON_CreateNull();
    return sc_params(
        "label", cJSON_CreateString(control->label), "selector", cJSON_CreateString(control->selector),
        "address", for_browser(settings, control->address), "nth", cJSON_CreateNumber(control->nth), "link",
        for_browser(settings, control->link), "opener", sc_control_describe(settings, control->opener), NULL);
}

static void on_listed_narrow(cJSON *answer, G_GNUC_UNUSED const char *error, void *data)
{
    ScStep *step = data;
    sc_controls_read(step->page->facts, answer, (ScControl){.on_phone = true});
    sc_step_done(step);
}

static void list_narrow(ScStep *step)
{
    if (sc_pressing_of(step->page->facts) == NULL || step->page->phase != SC_PAGE_READY)
        sc_step_done(step);
    else
        sc_step_call_pressing(step, "listControls", NULL, on_listed_narrow);
}

static void on_listed(cJSON *answer, G_GNUC_UNUSED const char *error, void *data)
{
    ScStep *step = data;
    ScFacts *facts = step->page->facts;
    if (answer != NULL) {
        sc_pressing_put(facts)->has_history_state = sc_json_bool(answer, "hasState");
        sc_controls_read(facts, answer, (ScControl){0});
        sc_record_set_unfinished(facts, SC_PASS_PRESS, false);
    }
    sc_step_done(step);
}

static void list(ScStep *step)
{
    const ScLivePage *page = step->page;
    ScFacts *facts = page->facts;
    if (!facts->drawn || facts->status >= 400 || sc_navigation_forbids_scripts(page->navigation)) {
        sc_step_done(step);
        return;
    }
    sc_record_set_unfinished(facts, SC_PASS_PRESS, true);
    sc_step_allow(step, page->settings->timeout_ms);
    sc_step_call_pressing(step, "listControls", NULL, on_listed);
}

const ScStepKind sc_step_list_controls = {
    .repeatable = true, .start = list, .on_change = sc_step_end_with_document};
const ScStepKind sc_step_list_phone_controls = {
    .repeatable = true, .start = list_narrow, .on_change = sc_step_end_with_document};
