/* The step that takes a screenshot, with the elements at fault outlined. */
#include "crawler/steps/steps.h"
#include "model/json.h"

#define PICTURE_TIMEOUT_MS 5000

static void on_screenshot(cJSON *result, G_GNUC_UNUSED const char *error, void *data)
{
    ScStep *step = data;
    const char *encoded = sc_json_string(result, "data");
    gsize length = 0;
    guchar *jpeg = encoded != NULL ? g_base64_decode(encoded, &length) : NULL;
    step->page->facts->screenshot = jpeg != NULL ? g_bytes_new_take(jpeg, length) : NULL;
    step->page->spoiled |= jpeg == NULL;
    sc_step_done(step);
}

static void on_outlined(G_GNUC_UNUSED cJSON *value, G_GNUC_UNUSED const char *error, void *data)
{
    ScStep *step = data;
    sc_tab_photograph(step->page->tab, on_screenshot, step, PICTURE_TIMEOUT_MS);
}

static void start(ScStep *step)
{
    const ScLoad *load = step->page->load;
    const ScFacts *facts = step->page->facts;
    g_autoptr(GPtrArray) selectors =
        load->plan_picture != NULL && facts->has_document ? load->plan_picture(facts, load->data) : NULL;
    if (selectors == NULL) {
        sc_step_done(step);
        return;
    }
    cJSON *list = cJSON_CreateArray();
    for (guint i = 0; i < selectors->len; i++)
        cJSON_AddItemToArray(list, cJSON_CreateString(selectors->pdata[i]));
    sc_step_allow(step, PICTURE_TIMEOUT_MS);
    sc_step_call(step, "outlineElements", list, on_outlined);
}

const ScStepKind sc_step_picture = {.repeatable = true, .start = start};
