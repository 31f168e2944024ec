#include "engine/pictures/retake.h"

#include "browser/steps/steps.h"
#include "checks/registry.h"
#include "explorer/press/visits.h"
#include "model/text.h"

struct ScRetake {
    ScEngine *engine;
    ScPage *page;
    int side;
    GPtrArray *findings; /* const ScFinding * */
    void (*on_done)(void *data);
    void *data;

    /* For pressing. */
    ScFacts *loaded;
    ScPressSettings once, exploring;
    ScChooser *chooser;
    GPtrArray *errands;
    unsigned awaited;
};

ScRetake *sc_retake_new(ScEngine *engine, ScPage *page, bool of_reference)
{
    ScRetake retake = {.engine = engine,
                       .page = page,
                       .side = of_reference ? SC_SIDE_REFERENCE : SC_SIDE_CHECKED,
                       .findings = g_ptr_array_new(),
                       .chooser = sc_chooser_new(engine->job->max_presses,
                                                 sc_traffic_policy(engine->traffic)->has_credentials),
                       .errands = g_ptr_array_new_with_free_func((GDestroyNotify)sc_errand_free)};
    return g_memdup2(&retake, sizeof retake);
}

void sc_retake_free(ScRetake *retake)
{
    sc_loader_cancel(retake->engine->loader, retake);
    g_ptr_array_unref(retake->errands);
    g_ptr_array_unref(retake->findings);
    sc_chooser_free(retake->chooser);
    sc_facts_free(retake->loaded);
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

/* The press with which the finding's steps begin, or NULL. */
static const ScPressed *first_press(const ScPage *page, const ScFinding *finding)
{
    const ScTrail *steps = finding->variant.steps;
    const ScPressed *found = NULL;
    SC_EACH (const ScPressed, pressed, page->pressed) {
        if (steps != NULL && sc_trail_equal(pressed->variant.steps, &(ScTrail){steps->data, 1}) &&
            (found == NULL || sc_text_equal(pressed->selector, finding->selector)))
            found = pressed;
    }
    return found;
}

bool sc_retake_is_possible(const ScPage *page, const ScFinding *finding)
{
    return !page->is_file && !sc_status_asks_to_retry(page->status) &&
           (finding->variant.steps == NULL || first_press(page, finding) != NULL);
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

static void count_down(ScRetake *retake)
{
    if (--retake->awaited > 0)
        return;
    sc_pictures_move(&retake->loaded->pictures, &retake->page->pictures);
    retake->on_done(retake->data);
}

static void on_pressed(ScErrand *errand)
{
    count_down(errand->data);
}

/* Only the pictures count, so no press is judged. */
static bool never_fails(G_GNUC_UNUSED int side, G_GNUC_UNUSED const ScFacts *loaded,
                        G_GNUC_UNUSED const ScPress *press, G_GNUC_UNUSED void *data)
{
    return false;
}

static ScControl *control_for(const ScRetake *retake, const ScFinding *finding)
{
    const ScPressed *pressed = first_press(retake->page, finding);
    const ScPressing *pressing = sc_pressing_of(retake->loaded);
    ScControl *found = NULL;
    for (guint i = 0; pressed != NULL && pressing != NULL && i < pressing->controls->len; i++) {
        ScControl *control = pressing->controls->pdata[i];
        if (control->opener == NULL && g_str_equal(control->name, pressed->name) &&
            sc_control_is_pressable(control) &&
            (found == NULL || sc_text_equal(control->selector, pressed->selector)))
            found = control;
    }
    return found;
}

static void press_again(ScRetake *retake)
{
    const ScEngine *engine = retake->engine;
    retake->exploring = (ScPressSettings){.loader = engine->loader,
                                          .scope = &engine->sides[SC_SIDE_CHECKED].scope,
                                          .max_presses = engine->job->max_presses,
                                          .has_failed = never_fails,
                                          .plan_picture = plan,
                                          .data = retake};
    retake->exploring.sites[retake->side] = &engine->sides[retake->side].site;
    retake->once = retake->exploring;
    retake->once.max_presses = 1;
    g_autoptr(GHashTable) taken = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < retake->findings->len; i++) {
        const ScFinding *finding = retake->findings->pdata[i];
        ScControl *control = control_for(retake, finding);
        if (control == NULL || !g_hash_table_add(taken, (gpointer)finding->variant.steps))
            continue;
        ScErrand order = {.settings = finding->variant.steps->len > 1 ? &retake->exploring : &retake->once,
                          .chooser = retake->chooser,
                          .side = retake->side,
                          .loaded = retake->loaded,
                          .on_done = on_pressed,
                          .data = retake};
        control->is_explored = true;
        g_queue_push_tail(&order.controls, control);
        retake->awaited++;
        g_ptr_array_add(retake->errands, sc_errand_start(&order));
    }
}

static void on_loaded(ScFacts *facts, void *data)
{
    ScRetake *retake = data;
    retake->loaded = facts;
    retake->awaited = 1;
    press_again(retake);
    count_down(retake);
}

void sc_retake_start(ScRetake *retake, void (*on_done)(void *data), void *data)
{
    static const ScStepOrder without_passes[] = {{&sc_step_load, NULL},
                                                 {&sc_step_settle, NULL},
                                                 {&sc_step_gather, NULL},
                                                 {&sc_step_picture, NULL},
                                                 {0}};
    retake->on_done = on_done;
    retake->data = data;
    bool needs_controls = false;
    for (guint i = 0; i < retake->findings->len; i++)
        needs_controls |= ((const ScFinding *)retake->findings->pdata[i])->variant.steps != NULL;
    const ScSite *site = &retake->engine->sides[retake->side].site;
    g_autoptr(ScUrl) checked = sc_url_parse(retake->page->url);
    g_autoptr(ScUrl) url = sc_url_on_origin(checked, site->start->origin);
    sc_loader_add(retake->engine->loader,
                  &(ScLoad){.site = site,
                            .url = url,
                            .purpose = SC_PURPOSE_ENTRY,
                            .plan_picture = plan,
                            .on_done = on_loaded,
                            .data = retake,
                            .steps = needs_controls ? NULL : without_passes},
                  false);
}
