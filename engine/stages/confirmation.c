#include "engine/stages/confirmation.h"

#include "checks/condition.h"
#include "explorer/repeat/repeat.h"

#define LATER_LOADS (SC_AGREEING_LOADS - 1)

struct ScConfirmation {
    ScEngine *engine;
    ScAgreement *agreement;
    ScPairing pairing;
    ScRun *found;
    ScRepeat *loads[SC_SIDE_COUNT][LATER_LOADS]; /* NULL for a folder's, and for one that the pairing has. */
    int awaited;
    void (*on_decided)(void *data);
    void *data;
};

/* A folder or a snapshot answers alike every time. */
static bool is_live(const ScEngine *engine, int side)
{
    return engine->sides[side].server == NULL && engine->sides[side].site.snapshot == NULL &&
           !engine->job->has_steady_sites;
}

static bool may_vary(const ScConfirmation *confirmation)
{
    const ScPairing *pairing = &confirmation->pairing;
    return pairing->reference != NULL &&
           sc_condition_of(pairing->reference_settings, pairing->reference) == SC_CONDITION_WORKING &&
           (is_live(confirmation->engine, SC_SIDE_CHECKED) ||
            is_live(confirmation->engine, SC_SIDE_REFERENCE));
}

/* A load that failed or was cut short says nothing against a difference, so the first stands in for it. */
static const ScFacts *witness(const ScAuditSettings *settings, const ScFacts *load, const ScFacts *first)
{
    bool is_whole = load != NULL && sc_condition_of(settings, load) == SC_CONDITION_WORKING &&
                    !load->stalled && load->failed->len == 0 && !sc_facts_rate_limited(load) &&
                    (load->unfinished_passes & (SC_PASS_LOOK | SC_PASS_PHONE)) == 0;
    return is_whole ? load : first;
}

static void hear(const ScConfirmation *confirmation, const ScRun *found, const ScFacts *preview,
                 const ScFacts *reference)
{
    const ScPairing *first = &confirmation->pairing;
    ScPairing later = {.settings = first->settings,
                       .reference_settings = first->reference_settings,
                       .preview = witness(first->settings, preview, first->preview),
                       .reference = witness(first->reference_settings, reference, first->reference),
                       .reference_again = first->reference};
    g_autoptr(ScRun) other = sc_compare_as_loaded(&later, confirmation->engine->run);
    sc_agreement_hear(confirmation->agreement, found, other);
}

static ScPairing first_loads_of(const ScPairing *pairing)
{
    return (ScPairing){.settings = pairing->settings,
                       .reference_settings = pairing->reference_settings,
                       .preview = pairing->preview,
                       .reference = pairing->reference};
}

bool sc_confirmation_has_wavered(const ScConfirmation *confirmation)
{
    ScPairing first = first_loads_of(&confirmation->pairing);
    g_autoptr(ScRun) at_first = sc_compare_judge(&first, confirmation->engine->run);
    return at_first->findings->len > confirmation->found->findings->len;
}

/* What the second loads did away with is heard too, or a large site would get a new chance on each page. */
static void hear_second_loads(const ScConfirmation *confirmation)
{
    const ScPairing *pairing = &confirmation->pairing;
    ScPairing first = first_loads_of(pairing);
    g_autoptr(ScRun) at_first = sc_compare_as_loaded(&first, confirmation->engine->run);
    g_autoptr(GPtrArray) undecided = sc_agreement_undecided(confirmation->agreement, at_first);
    if (undecided->len > 0)
        hear(confirmation, at_first, pairing->preview_again, pairing->reference_again);
}

ScConfirmation *sc_confirmation_new(ScEngine *engine, ScAgreement *agreement, const ScPairing *pairing)
{
    ScConfirmation *confirmation = g_new(ScConfirmation, 1);
    *confirmation = (ScConfirmation){.engine = engine,
                                     .agreement = agreement,
                                     .pairing = *pairing,
                                     .found = sc_compare_judge(pairing, engine->run)};
    if (may_vary(confirmation))
        hear_second_loads(confirmation);
    return confirmation;
}

void sc_confirmation_free(ScConfirmation *confirmation)
{
    if (confirmation == NULL)
        return;
    for (int side = 0; side < SC_SIDE_COUNT; side++) {
        for (int n = 0; n < LATER_LOADS; n++)
            sc_repeat_free(confirmation->loads[side][n]);
    }
    sc_run_free(confirmation->found);
    g_free(confirmation);
}

bool sc_confirmation_conclude(ScConfirmation *confirmation)
{
    g_autoptr(GPtrArray) undecided = sc_agreement_undecided(confirmation->agreement, confirmation->found);
    if (confirmation->awaited > 0 || (undecided->len > 0 && may_vary(confirmation)))
        return false;
    sc_agreement_apply(confirmation->agreement, confirmation->found);
    sc_compare_keep(&confirmation->pairing, confirmation->found, confirmation->engine->run);
    return true;
}

static const ScFacts *page_of(const ScRepeat *repeat)
{
    return repeat != NULL ? repeat->page : NULL;
}

static void on_loaded(ScRepeat *repeat)
{
    ScConfirmation *confirmation = repeat->data;
    if (--confirmation->awaited > 0)
        return;
    for (int n = 0; n < LATER_LOADS; n++) {
        const ScFacts *preview = page_of(confirmation->loads[SC_SIDE_CHECKED][n]);
        const ScFacts *reference = page_of(confirmation->loads[SC_SIDE_REFERENCE][n]);
        if (preview != NULL || reference != NULL)
            hear(confirmation, confirmation->found, preview, reference);
    }
    sc_agreement_confirm(confirmation->agreement, confirmation->found);
    confirmation->on_decided(confirmation->data);
}

static bool is_being_decided(const GPtrArray *all, const ScFinding *finding)
{
    SC_EACH_POINTER (const ScConfirmation, other, all) {
        for (guint i = 0; other->awaited > 0 && i < other->found->findings->len; i++) {
            if (sc_findings_share_cause(&g_array_index(other->found->findings, ScFinding, i), finding))
                return true;
        }
    }
    return false;
}

static void load_side(ScConfirmation *confirmation, int side, const ScFacts *first, const ScFacts *second)
{
    for (int n = second != NULL; n < LATER_LOADS && is_live(confirmation->engine, side); n++) {
        confirmation->awaited++;
        confirmation->loads[side][n] =
            sc_repeat_start(&(ScRepeat){.settings = sc_engine_explore_settings(confirmation->engine),
                                        .side = side,
                                        .confirms = true,
                                        .url = first->url,
                                        .on_done = on_loaded,
                                        .data = confirmation});
    }
}

void sc_confirmation_start(ScConfirmation *confirmation, const GPtrArray *all, void (*on_decided)(void *data),
                           void *data)
{
    g_autoptr(GPtrArray) undecided = sc_agreement_undecided(confirmation->agreement, confirmation->found);
    bool needs_loads = false;
    SC_EACH_POINTER (const ScFinding, finding, undecided)
        needs_loads |= !is_being_decided(all, finding);
    if (!needs_loads)
        return;
    const ScPairing *pairing = &confirmation->pairing;
    confirmation->on_decided = on_decided;
    confirmation->data = data;
    load_side(confirmation, SC_SIDE_CHECKED, pairing->preview, pairing->preview_again);
    load_side(confirmation, SC_SIDE_REFERENCE, pairing->reference, pairing->reference_again);
}
