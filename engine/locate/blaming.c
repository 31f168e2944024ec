/* The reference first says which declarations it has. The preview then tries those that are new. If none of
 * them is to blame, the reference tries those that the preview has lost. */
#include "engine/locate/blaming.h"

#include "browser/steps/steps.h"
#include "engine/retrace.h"
#include "model/text.h"

#define MAX_CASES 60
#define MAX_SCENES 20

typedef enum {
    REFERENCE_LISTS,
    PREVIEW_TRIES,
    REFERENCE_TRIES,
    ALL_HEARD,
} Round;

/* A page on one screen and after one list of steps, with the cases that show there. */
typedef struct {
    ScBlaming *blaming;
    const ScPage *page;
    const ScFinding *first;
    ScScreen screen;
    GPtrArray *cases;
    Round round;
    ScHearing hearing;
    ScStepOrder steps[6];
    ScRepeat *reading, *acting;
} Scene;

struct ScBlaming {
    ScEngine *engine;
    void (*on_done)(void *data);
    void *data;
    GPtrArray *cases, *scenes;
    unsigned awaited;
    bool is_over_limit;
};

bool sc_finding_wants_location(const ScFinding *finding)
{
    return finding->state == SC_STATE_NEW && finding->severity >= SC_SEVERITY_WARNING;
}

static int side_of(Round round)
{
    return round == PREVIEW_TRIES ? SC_SIDE_CHECKED : SC_SIDE_REFERENCE;
}

static bool is_due(const ScCase *each, Round round)
{
    if (round == REFERENCE_LISTS)
        return sc_json_get(sc_json_get(each->inquiry.question, "complaint"), "referenceSelectors") != NULL;
    return round == PREVIEW_TRIES || cJSON_GetArraySize(sc_json_get(each->inquiry.testimony, "lost")) > 0;
}

/* Each round is told what the one before has said. */
static void prepare_hearing(Scene *scene)
{
    g_ptr_array_set_size(scene->hearing.inquiries, 0);
    SC_EACH_POINTER (ScCase, each, scene->cases) {
        if (!is_due(each, scene->round))
            continue;
        cJSON *other = g_steal_pointer(&each->inquiry.testimony);
        cJSON_ReplaceItemInObject(each->inquiry.question, "other",
                                  other != NULL ? other : cJSON_CreateNull());
        cJSON_ReplaceItemInObject(each->inquiry.question, "isReference",
                                  cJSON_CreateBool(scene->round != PREVIEW_TRIES));
        g_ptr_array_add(scene->hearing.inquiries, &each->inquiry);
    }
}

static void start_round(Scene *scene);

static void on_heard(ScRepeat *repeat)
{
    Scene *scene = repeat->data;
    SC_EACH_POINTER (ScCase, each, scene->cases) {
        cJSON *culprit = cJSON_DetachItemFromObject(each->inquiry.testimony, "culprit");
        if (culprit == NULL)
            continue;
        cJSON_Delete(each->culprit);
        each->culprit = culprit;
        each->side = side_of(scene->round);
    }
    scene->round++;
    start_round(scene);
}

static ScRepeat order_for(Scene *scene, void (*on_done)(ScRepeat *repeat))
{
    return (ScRepeat){.settings = sc_engine_explore_settings(scene->blaming->engine),
                      .side = side_of(scene->round),
                      .inspection = {&sc_step_blame, &scene->hearing},
                      .on_done = on_done,
                      .data = scene};
}

static void on_read(ScRepeat *reading)
{
    Scene *scene = reading->data;
    if (scene->first->variant.steps == NULL || !reading->page->drawn || reading->page->status >= 400) {
        on_heard(reading);
        return;
    }
    ScRepeat order = order_for(scene, on_heard);
    order.page = reading->page;
    order.must_audit = true;
    sc_retrace(&order, scene->page, scene->first);
    scene->acting = sc_repeat_start(&order);
}

static void start_round(Scene *scene)
{
    g_clear_pointer(&scene->acting, sc_repeat_free);
    g_clear_pointer(&scene->reading, sc_repeat_free);
    for (; scene->round < ALL_HEARD; scene->round++) {
        prepare_hearing(scene);
        if (scene->hearing.inquiries->len == 0)
            continue;
        g_autoptr(ScUrl) url = sc_url_parse(scene->page->url);
        ScRepeat order = order_for(scene, on_read);
        order.url = url;
        order.steps = scene->steps;
        scene->reading = sc_repeat_start(&order);
        return;
    }
    if (--scene->blaming->awaited == 0)
        scene->blaming->on_done(scene->blaming->data);
}

static const ScPage *page_of(const ScRun *run, const ScFinding *finding)
{
    SC_EACH_POINTER (const ScPage, page, run->pages) {
        if (page->url == finding->page)
            return page;
    }
    return NULL;
}

/* NULL if its state cannot be had again, or there are too many. */
static Scene *scene_for(ScBlaming *blaming, const ScFinding *finding)
{
    bool has_steps = finding->variant.steps != NULL;
    ScScreen screen = has_steps ? (ScScreen){0} : sc_finding_screen(finding);
    SC_EACH_POINTER (Scene, scene, blaming->scenes) {
        if (scene->page->url == finding->page && sc_screen_equal(scene->screen, screen) &&
            sc_trail_equal(scene->first->variant.steps, finding->variant.steps))
            return scene;
    }
    blaming->is_over_limit |= blaming->scenes->len == MAX_SCENES;
    const ScPage *page = blaming->scenes->len < MAX_SCENES ? page_of(blaming->engine->run, finding) : NULL;
    if (page == NULL || !sc_can_retrace(page, finding))
        return NULL;
    Scene *scene = g_new(Scene, 1);
    *scene = (Scene){blaming,
                     page,
                     finding,
                     screen,
                     g_ptr_array_new(),
                     .hearing = {g_ptr_array_new(), sc_sheet_headers_new()},
                     .steps = {{&sc_step_set_screen, &scene->screen},
                               {&sc_step_load, NULL},
                               {&sc_step_settle, NULL},
                               {&sc_step_gather, NULL},
                               {has_steps ? NULL : &sc_step_blame, &scene->hearing}}};
    g_ptr_array_add(blaming->scenes, scene);
    return scene;
}

/* `known` has the cases by what their findings share. */
static void add_finding(ScBlaming *blaming, GHashTable *known, ScFinding *finding)
{
    g_autoptr(cJSON) complaint = cJSON_Parse(finding->complaint);
    if (sc_json_string(complaint, "kind") == NULL)
        return;
    g_autofree char *key = g_strjoin("\n", finding->id, sc_json_string(complaint, "kind"),
                                     sc_json_string(complaint, "property"), finding->variant.viewport, NULL);
    ScCase *each = g_hash_table_lookup(known, key);
    blaming->is_over_limit |= each == NULL && blaming->cases->len == MAX_CASES;
    Scene *scene = each == NULL && blaming->cases->len < MAX_CASES ? scene_for(blaming, finding) : NULL;
    if (scene != NULL) {
        each = g_new(ScCase, 1);
        *each = (ScCase){g_ptr_array_new(),
                         .inquiry = {sc_params("complaint", g_steal_pointer(&complaint), "isReference",
                                               cJSON_CreateNull(), "other", cJSON_CreateNull(), NULL)}};
        g_ptr_array_add(blaming->cases, each);
        g_ptr_array_add(scene->cases, each);
        g_hash_table_insert(known, g_steal_pointer(&key), each);
    }
    if (each != NULL)
        g_ptr_array_add(each->findings, finding);
}

static void free_case(gpointer data)
{
    ScCase *each = data;
    g_ptr_array_unref(each->findings);
    cJSON_Delete(each->inquiry.question);
    cJSON_Delete(each->inquiry.testimony);
    cJSON_Delete(each->culprit);
    g_free(each);
}

static void free_scene(gpointer data)
{
    Scene *scene = data;
    sc_repeat_free(scene->acting);
    sc_repeat_free(scene->reading);
    g_ptr_array_unref(scene->cases);
    g_ptr_array_unref(scene->hearing.inquiries);
    g_hash_table_unref(scene->hearing.headers);
    g_free(scene);
}

ScBlaming *sc_blaming_start(ScEngine *engine, void (*on_done)(void *data), void *data)
{
    ScBlaming *blaming = g_new(ScBlaming, 1);
    *blaming = (ScBlaming){engine, on_done, data, .cases = g_ptr_array_new_with_free_func(free_case),
                           .scenes = g_ptr_array_new_with_free_func(free_scene)};
    g_autoptr(GHashTable) known = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (ScSeverity severity = SC_SEVERITY_ERROR; severity >= SC_SEVERITY_WARNING; severity--) {
        SC_EACH (ScFinding, finding, engine->run->findings) {
            if (finding->complaint != NULL && finding->severity == severity &&
                sc_finding_wants_location(finding))
                add_finding(blaming, known, finding);
        }
    }
    if (blaming->is_over_limit)
        sc_engine_notify(engine, SC_NOTICE_WARNING,
                         "Some findings have no location: up to %d faults on %d pages get one.", MAX_CASES,
                         MAX_SCENES);
    blaming->awaited = blaming->scenes->len;
    SC_EACH_POINTER (Scene, scene, blaming->scenes)
        start_round(scene);
    if (blaming->awaited == 0)
        g_clear_pointer(&blaming, sc_blaming_free);
    return blaming;
}

void sc_blaming_free(ScBlaming *blaming)
{
    if (blaming == NULL)
        return;
    g_ptr_array_unref(blaming->scenes);
    g_ptr_array_unref(blaming->cases);
    g_free(blaming);
}

bool sc_blaming_stop(ScBlaming *blaming)
{
    bool was_loading = blaming->awaited > 0;
    g_ptr_array_set_size(blaming->scenes, 0);
    blaming->awaited = 0;
    return was_loading;
}

const GPtrArray *sc_blaming_cases(const ScBlaming *blaming)
{
    return blaming->cases;
}
