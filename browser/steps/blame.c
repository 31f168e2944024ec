#include "browser/steps/blame.h"

#include "model/json.h"

/* For each finding. */
#define BLAME_TIMEOUT_MS 15000

static void ask_next(ScStep *step);
static void on_request(cJSON *request, const char *error, void *data);

static const ScHearing *hearing_of(const ScStep *step)
{
    return step->argument;
}

/* The step's state is the index of the inquiry. */
static ScInquiry *current(const ScStep *step)
{
    const GPtrArray *inquiries = hearing_of(step)->inquiries;
    guint index = *(const guint *)step->state;
    return index < inquiries->len ? inquiries->pdata[index] : NULL;
}

static void call(ScStep *step, const char *method, cJSON *params, ScReplyFunc on_reply)
{
    sc_tab_call(step->page->tab, (ScCall){NULL, method, params, on_reply, step, BLAME_TIMEOUT_MS});
}

static void pass_on(cJSON *result, G_GNUC_UNUSED const char *error, void *step)
{
    sc_step_call(step, "continueBlaming", sc_json_steal(result), on_request);
}

static void on_node(cJSON *result, G_GNUC_UNUSED const char *error, void *step)
{
    call(step, "CSS.getMatchedStylesForNode",
         sc_params("nodeId", cJSON_CreateNumber(sc_json_int(result, "nodeId")), NULL), pass_on);
}

static void on_element(cJSON *object, G_GNUC_UNUSED const char *error, void *step)
{
    call(step, "DOM.requestNode",
         sc_params("objectId", sc_json_text(sc_json_string(object, "objectId")), NULL), on_node);
}

static void keep_testimony(ScStep *step, cJSON *testimony)
{
    cJSON *culprit = cJSON_GetObjectItem(testimony, "culprit");
    const char *sheet = sc_json_string(culprit, "sheet");
    const cJSON *header = sheet != NULL ? g_hash_table_lookup(hearing_of(step)->headers, sheet) : NULL;
    if (header != NULL)
        cJSON_AddItemToObject(culprit, "header", cJSON_Duplicate(header, true));
    cJSON_Delete(current(step)->testimony);
    current(step)->testimony = cJSON_IsObject(testimony) ? sc_json_steal(testimony) : NULL;
}

/* A finding stands without its location, so an error only ends its own inquiry. */
static void on_request(cJSON *request, G_GNUC_UNUSED const char *error, void *data)
{
    ScStep *step = data;
    if (sc_json_bool(request, "wantsStyles")) {
        sc_isolated_world_call(step->page->world, &(ScScriptCall){"elementToBlame", NULL, on_element, step,
                                                                  .gives_object = true});
    } else if (sc_json_get(request, "edits") != NULL) {
        call(step, "CSS.setStyleTexts", sc_json_steal(request), pass_on);
    } else {
        keep_testimony(step, cJSON_GetObjectItem(request, "testimony"));
        ++*(guint *)step->state;
        ask_next(step);
    }
}

static void ask_next(ScStep *step)
{
    sc_step_allow(step, BLAME_TIMEOUT_MS);
    if (current(step) == NULL)
        sc_step_done(step);
    else
        sc_step_call(step, "startBlaming", cJSON_Duplicate(current(step)->question, true), on_request);
}

static void on_enabled(cJSON *result, G_GNUC_UNUSED const char *error, void *step)
{
    (result != NULL ? ask_next : sc_step_done)(step);
}

static void on_event(ScStep *step, const char *method, const cJSON *params)
{
    const cJSON *header = g_str_equal(method, "CSS.styleSheetAdded") ? sc_json_get(params, "header") : NULL;
    const char *id = sc_json_string(header, "styleSheetId");
    if (id != NULL)
        g_hash_table_insert(hearing_of(step)->headers, g_strdup(id), cJSON_Duplicate(header, true));
}

static void start(ScStep *step)
{
    if (step->page->phase != SC_PAGE_READY || !sc_live_page_is_on_site(step->page)) {
        sc_step_done(step);
        return;
    }
    step->page->needs_new_tab = true;
    sc_step_allow(step, BLAME_TIMEOUT_MS);
    call(step, "DOM.enable", NULL, NULL);
    /* Until the document has been asked for, no node has an id. */
    call(step, "DOM.getDocument", sc_params("depth", cJSON_CreateNumber(0), NULL), NULL);
    call(step, "CSS.enable", NULL, on_enabled);
}

const ScStepKind sc_step_blame = {.repeatable = true,
                                  .state_size = sizeof(guint),
                                  .start = start,
                                  .on_event = on_event,
                                  .on_document_end = sc_step_done};

GHashTable *sc_sheet_headers_new(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)cJSON_Delete);
}
