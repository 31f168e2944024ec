#include "engine/pictures/retake.h"

#include "checks/registry.h"
#include "explorer/repeat/repeat.h"
#include "model/record/record.h"
#include "model/text.h"

struct ScRetake {
    ScEngine *engine;
    ScPage *page;
    int side;
    GPtrArray *findings; /* const ScFinding * */
    void (*on_done)(void *data);
    void *data;

    GPtrArray *repeats; /* The first reads the page. Each of the others then makes one finding's steps. */
    unsigned awaited;
};

ScRetake *sc_retake_new(ScEngine *engine, ScPage *page, bool of_reference)
{
    ScRetake retake = {.engine = engine,
                       .page = page,
                       .side = of_reference ? SC_SIDE_REFERENCE : SC_SIDE_CHECKED,
                       .findings = g_ptr_array_new(),
                       .repeats = g_ptr_array_new_with_free_func((GDestroyNotify)sc_repeat_free)};
    return g_memdup2(&retake, sizeof retake);
}

void sc_retake_free(ScRetake *retake)
{
    g_ptr_array_unref(retake->repeats);
    g_ptr_array_unref(retake->findings);
    g_free(retake);
}

void sc_retake_add(ScRetake *retake, const ScFinding *finding)
{
    g_ptr_array_add(retake->findings, (gpointer)finding);
}

const ScPicture *sc_retake_find(const ScPage *page, const ScFinding *finding, bool of_reference)
{
    g_autofree char *key = sc_picture_key(sc_rule_of(finding), finding);
    return sc_pictures_find(page->pictures, key, of_reference);
}

/* The action with which `steps` end, or NULL. Of like ones, that on the element `selector`. */
static const ScPressed *last_action(const ScPage *page, const ScTrail *steps, const char *selector)
{
    const ScPressed *found = NULL;
    SC_EACH (const ScPressed, pressed, page->pressed) {
        if (sc_trail_equal(pressed->variant.steps, steps) &&
            (found == NULL || sc_text_equal(pressed->selector, selector)))
            found = pressed;
    }
    return found;
}

bool sc_retake_is_possible(const ScPage *page, const ScFinding *finding)
{
    const ScTrail *steps = finding->variant.steps;
    return !page->is_file && !sc_status_asks_to_retry(page->status) &&
           (steps == NULL || last_action(page, steps, NULL) != NULL);
}

/* A finding with steps is also pictured as the page loaded, in case that they lead away from it. */
static GPtrArray *plan(const ScFacts *facts, void *data)
{
    const ScRetake *retake = data;
    const ScTrail *steps = facts->variant.steps;
    bool of_reference = retake->side == SC_SIDE_REFERENCE;
    GPtrArray *wanted = sc_pictures_new();
    for (guint i = 0; i < retake->findings->len && !(of_reference && facts->status >= 400); i++) {
        const ScFinding *finding = retake->findings->pdata[i];
        if (steps != NULL && (!sc_trail_equal(steps, finding->variant.steps) ||
                              (facts->variant.viewport != NULL && finding->variant.viewport == NULL)))
            continue;
        const ScPicture *other = sc_retake_find(retake->page, finding, !of_reference);
        ScPicture *picture = sc_picture_aim(retake->engine->run, finding, of_reference);
        if (other != NULL)
            cJSON_AddItemToObject(picture->aim, "frame", cJSON_Duplicate(other->frame, true));
        picture->after_steps = steps != NULL;
        if (picture->after_steps)
            cJSON_ReplaceItemInObject(picture->aim, "orTop", cJSON_CreateTrue());
        g_ptr_array_add(wanted, picture);
    }
    return wanted;
}

/* Adds the control that `steps` end on to the record, after the one that reveals it. */
static const ScControl *add_control(const ScRetake *retake, ScFacts *record, ScTrail steps,
                                    const char *selector)
{
    const ScPressed *pressed = steps.len > 0 ? last_action(retake->page, &steps, selector) : NULL;
    if (pressed == NULL)
        return NULL;
    const ScControl *opener = add_control(retake, record, (ScTrail){steps.data, steps.len - 1}, NULL);
    g_autoptr(ScUrl) link = sc_url_parse(pressed->link);
    g_autoptr(ScUrl) moved = link != NULL ? sc_url_on_origin(link, record->final_url->origin) : NULL;
    sc_record_append(record,
                     sc_params("name", sc_json_text(pressed->name), "selector",
                               sc_json_text(pressed->selector), "address", sc_json_text(pressed->address),
                               "link", sc_json_text(moved != NULL ? moved->href : NULL), "opener",
                               cJSON_CreateNumber(opener != NULL ? opener->number : 0), "onPhone",
                               cJSON_CreateBool(pressed->variant.viewport != NULL), NULL),
                     "exploration/controls");
    return record->exploration.controls->pdata[record->exploration.controls->len - 1];
}

static void on_repeated(ScRepeat *repeat)
{
    ScRetake *retake = repeat->data;
    if (--retake->awaited > 0)
        return;
    sc_pictures_move(&repeat->page->pictures, &retake->page->pictures);
    retake->on_done(retake->data);
}

static void start_repeat(ScRetake *retake, ScRepeat order)
{
    order.settings = sc_engine_explore_settings(retake->engine);
    order.side = retake->side;
    order.plan_picture = plan;
    order.data = retake;
    retake->awaited++;
    g_ptr_array_add(retake->repeats, sc_repeat_start(&order));
}

static void on_read(ScRepeat *reading)
{
    ScRetake *retake = reading->data;
    g_autoptr(GHashTable) taken = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < retake->findings->len && reading->page->drawn && reading->page->status < 400; i++) {
        const ScFinding *finding = retake->findings->pdata[i];
        const ScTrail *steps = finding->variant.steps;
        if (steps == NULL || !g_hash_table_add(taken, (gpointer)steps))
            continue;
        const ScTrailStep *last = &steps->data[steps->len - 1];
        ScRepeat order = {.page = reading->page, .must_audit = true, .on_done = on_repeated};
        sc_repeat_add(&order, (ScPlanned){sc_action_kind(last->verb),
                                          add_control(retake, reading->page, *steps, finding->selector),
                                          last->value, false});
        start_repeat(retake, order);
    }
    on_repeated(reading);
}

void sc_retake_start(ScRetake *retake, void (*on_done)(void *data), void *data)
{
    g_autoptr(ScUrl) url = sc_url_parse(retake->page->url);
    retake->on_done = on_done;
    retake->data = data;
    start_repeat(retake, (ScRepeat){.url = url, .steps = sc_steps_without_passes, .on_done = on_read});
}
