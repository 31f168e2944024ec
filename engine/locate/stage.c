/* Gives the new findings their locations in the source, and meanwhile their pictures. A run without any loads
 * and fetches nothing here. */
#include "checks/roots/roots.h"
#include "engine/locate/blaming.h"
#include "engine/locate/trace.h"
#include "engine/retakes.h"
#include "engine/stages/stages.h"

/* The verdict is in, and should not wait long for this. */
#define MAX_LOCATING_MS 60000
#define LAST_TRACES_MS 10000

typedef struct {
    ScTracer tracers[SC_SIDE_COUNT];
    ScTimer *deadline;
    ScBlaming *blaming; /* NULL until the stacks are done, and if no finding is about a look. */
    guint next_finding, next_case;
    GHashTable *traced; /* By stack: a finding that has it. */
    bool is_located;
    ScRetakes *retakes; /* NULL once the pictures have been taken. */
} Locating;

static void end_locating(ScEngine *engine)
{
    Locating *locating = engine->stage_state;
    locating->is_located = true;
    sc_timer_stop(locating->deadline);
    if (locating->retakes == NULL)
        sc_stage_done(engine);
}

static void on_pictured(ScEngine *engine)
{
    Locating *locating = engine->stage_state;
    g_clear_pointer(&locating->retakes, sc_retakes_free);
    if (locating->is_located)
        sc_stage_done(engine);
}

/* These two are false while they wait for a file. */
static bool locate_stack(const Locating *locating, ScFinding *finding)
{
    if (finding->stack == NULL || !sc_finding_wants_location(finding))
        return true;
    const ScFinding *same = g_hash_table_lookup(locating->traced, finding->stack);
    const ScTracer *tracer = &locating->tracers[SC_SIDE_CHECKED];
    if (same != NULL)
        finding->location = same->location;
    else if (!sc_trace_stack(tracer, finding, &finding->location))
        return false;
    g_hash_table_insert(locating->traced, (gpointer)finding->stack, finding);
    sc_site_files_trim(tracer->files);
    return true;
}

static bool locate_case(const Locating *locating, const ScCase *each)
{
    const ScTracer *tracer = &locating->tracers[each->side];
    ScLocation location = {0};
    if (!sc_trace_culprit(tracer, each->culprit, &location))
        return false;
    location.is_on_reference = location.file != NULL && each->side == SC_SIDE_REFERENCE;
    /* A style element goes by the address of its page, which may be private where another's is not. */
    bool may_share =
        !tracer->run->compare_signed_in || !sc_json_bool(sc_json_get(each->culprit, "header"), "isInline");
    const ScFinding *first = each->findings->pdata[0];
    SC_EACH_POINTER (ScFinding, finding, each->findings) {
        if (may_share || finding->page == first->page)
            finding->location = location;
    }
    sc_site_files_trim(tracer->files);
    return true;
}

/* The stacks go first, since they need no browser. */
static void go_on(void *data)
{
    ScEngine *engine = data;
    Locating *locating = engine->stage_state;
    if (locating->is_located)
        return;
    for (GArray *all = engine->run->findings; locating->next_finding < all->len; locating->next_finding++) {
        if (!locate_stack(locating, &g_array_index(all, ScFinding, locating->next_finding)))
            return;
    }
    if (locating->blaming == NULL) {
        locating->blaming = sc_blaming_start(engine, go_on, engine);
        if (locating->blaming == NULL)
            end_locating(engine);
        return;
    }
    for (const GPtrArray *cases = sc_blaming_cases(locating->blaming); locating->next_case < cases->len;
         locating->next_case++) {
        if (!locate_case(locating, cases->pdata[locating->next_case]))
            return;
    }
    end_locating(engine);
}

/* The declarations that have been found by then are still traced. */
static void on_deadline(void *data)
{
    ScEngine *engine = data;
    const Locating *locating = engine->stage_state;
    sc_engine_notify(engine, SC_NOTICE_WARNING,
                     "Some findings have no location, since %d s were not enough to find it.",
                     MAX_LOCATING_MS / 1000);
    if (locating->blaming != NULL && sc_blaming_stop(locating->blaming)) {
        sc_timer_start(locating->deadline, LAST_TRACES_MS);
        go_on(engine);
    } else {
        end_locating(engine);
    }
}

static void start(ScEngine *engine)
{
    Locating *locating = engine->stage_state;
    const char *const folders[SC_SIDE_COUNT] = {engine->run->folder, engine->run->compare_folder};
    for (int side = 0; side < MIN(engine->side_count, SC_SIDE_COUNT); side++) {
        const ScSite *site = &engine->sides[side].site;
        locating->tracers[side] =
            (ScTracer){engine->run, site, sc_site_files_new(engine, site, go_on, engine), folders[side]};
    }
    locating->traced = g_hash_table_new(NULL, NULL);
    locating->deadline = sc_timer_new(engine->loop, on_deadline, engine);
    sc_timer_start(locating->deadline, MAX_LOCATING_MS);
    /* Someone who is editing has the page before them, and would wait seconds for its picture. */
    bool wants_pictures = engine->job->screenshots && engine->job->history == NULL;
    locating->retakes = wants_pictures ? sc_retakes_start(engine, on_pictured) : NULL;
    go_on(engine);
}

static void finish(ScEngine *engine)
{
    const Locating *locating = engine->stage_state;
    sc_retakes_free(locating->retakes);
    sc_blaming_free(locating->blaming);
    for (int side = 0; side < engine->side_count; side++)
        sc_site_files_free(locating->tracers[side].files);
    sc_timer_free(locating->deadline);
    g_hash_table_unref(locating->traced);
    /* Findings at one place are one fault. */
    sc_roots_find(engine->run);
}

const ScStage sc_stage_locate = {.state_size = sizeof(Locating), .start = start, .finish = finish};
