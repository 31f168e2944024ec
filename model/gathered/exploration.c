#include "model/gathered/exploration.h"

#include "model/each.h"
#include "model/text.h"
#include "model/url.h"

#include <string.h>

#define MIN_SAMPLE_CHARS 12
#define MIN_CUT_CHARS 20

ScVariant sc_control_variant(const ScControl *control, const ScTrail *steps)
{
    return (ScVariant){control->on_phone ? "phone" : NULL, steps};
}

static const ScAttempt *with_verb(const ScAttempt *attempt, ScVerb verb)
{
    while (attempt != NULL && attempt->verb != verb)
        attempt = attempt->earlier;
    return attempt;
}

const ScAttempt *sc_attempt_find(const ScControl *control, ScVerb verb)
{
    return control != NULL ? with_verb(control->last_attempt, verb) : NULL;
}

bool sc_verb_is_tried_apart(ScVerb verb, const ScControl *control)
{
    return verb >= SC_VERB_TYPE && verb <= SC_VERB_SUBMIT && control->opener == NULL;
}

/* Several tabs work on a page at once, so the order of the record is partly chance. */
static int place_of(const ScAttempt *attempt)
{
    enum {
        FIRST,
        TYPING,
        CHOOSING,
        SUBMITTING,
        PRESSING,
        FOLLOWING
    };
    if (attempt->control->link != NULL || attempt->control->opener != NULL)
        return attempt->control->link != NULL ? FOLLOWING : PRESSING;
    if (sc_verb_is_tried_apart(attempt->verb, attempt->control))
        return TYPING + (int)attempt->verb - SC_VERB_TYPE;
    return attempt->verb == SC_VERB_TAB || attempt->verb == SC_VERB_HOVER_OVER ? FIRST : PRESSING;
}

static int by_place(gconstpointer first, gconstpointer second)
{
    const ScAttempt *a = *(const ScAttempt *const *)first;
    const ScAttempt *b = *(const ScAttempt *const *)second;
    bool has_own_tab = sc_verb_is_tried_apart(a->verb, a->control);
    return place_of(a) != place_of(b) ? place_of(a) - place_of(b)
                                      : has_own_tab * (a->control->number - b->control->number);
}

GPtrArray *sc_exploration_results(const ScExploration *exploration)
{
    GPtrArray *results = g_ptr_array_new();
    SC_EACH_POINTER (const ScAttempt, attempt, exploration->attempts) {
        if (attempt->control != NULL && with_verb(attempt->earlier, attempt->verb) == NULL)
            g_ptr_array_add(results, (gpointer)sc_attempt_find(attempt->control, attempt->verb));
    }
    g_ptr_array_sort(results, by_place); /* It keeps the order otherwise. */
    return results;
}

bool sc_attempt_leads_to_results(const ScAttempt *attempt)
{
    return attempt->verb == SC_VERB_TYPE && attempt->outcome.address != NULL &&
           attempt->outcome.is_interrupted;
}

unsigned sc_outcome_effects(const ScOutcome *outcome)
{
    static const unsigned of_requests[] = {[SC_ASKED_DATA] = SC_EFFECT_ASKS,
                                           [SC_ASKED_BEACON] = SC_EFFECT_BEACON,
                                           [SC_ASKED_DOCUMENT] = SC_EFFECT_ASKS,
                                           [SC_ASKED_ROUTE] = SC_EFFECT_LEADS};
    unsigned effects =
        (outcome->shows ? SC_EFFECT_SHOWS : 0) | (outcome->went.count > 0 ? SC_EFFECT_CLOSES : 0) |
        (outcome->prompts->len > 0 ? SC_EFFECT_ASKS : 0) | (outcome->leads_on ? SC_EFFECT_LEADS : 0);
    SC_EACH (const ScAsked, request, outcome->requests)
        effects |= of_requests[request->kind];
    return effects;
}

const char *sc_outcome_sample(const ScOutcome *outcome)
{
    for (guint i = 0; i < outcome->came.texts->len; i++) {
        if (g_utf8_strlen(outcome->came.texts->pdata[i], -1) >= MIN_SAMPLE_CHARS)
            return outcome->came.texts->pdata[i];
    }
    return NULL;
}

const char *sc_outcome_broken_address(const ScOutcome *outcome)
{
    SC_EACH (const ScAsked, request, outcome->requests) {
        const char *local = sc_url_text_local(request->url);
        if (!request->is_late && strstr(local, "/undefined") != NULL &&
            sc_text_matches(local, "^([^?#]*|[^#]*#!?(/[^?]*)?)/undefined([/?#]|$)"))
            return request->url;
    }
    return NULL;
}

/* A text may have been cut short, or be a label with a mark after it. */
static bool start_alike(const char *one, const char *other)
{
    size_t shorter = MIN(strlen(one), strlen(other));
    return shorter > 0 && strncmp(one, other, shorter) == 0 &&
           (shorter >= MIN_CUT_CHARS || MAX(strlen(one), strlen(other)) <= shorter + strlen(" *"));
}

bool sc_later_step_shows(const ScExploration *exploration, const char *text)
{
    for (guint i = 0; exploration != NULL && text != NULL && i < exploration->attempts->len; i++) {
        const ScAttempt *attempt = exploration->attempts->pdata[i];
        SC_EACH_POINTER (const char, later, attempt->outcome.form.later_texts) {
            if (start_alike(later, text))
                return true;
        }
    }
    return false;
}

bool sc_list_has_changed(const ScListChange *list)
{
    guint others = 0;
    for (guint i = 0; i < MIN(list->before->len, list->after->len); i++)
        others += !g_str_equal(list->before->pdata[i], list->after->pdata[i]);
    return others > 1 || list->before->len != list->after->len;
}

const ScListChange *sc_outcome_changed_list(const ScOutcome *outcome)
{
    SC_EACH (const ScListChange, list, outcome->lists) {
        if (list->before->len > 0 && sc_list_has_changed(list))
            return list;
    }
    return NULL;
}

/* A field's own trimmings, such as an icon that clears it or a label that floats up, are only its style. */
static bool is_only_trimmings(const ScAttempt *attempt)
{
    const ScOutcome *outcome = &attempt->outcome;
    return attempt->control->use != SC_USE_PRESS && outcome->came.texts->len == 0 &&
           sc_outcome_changed_list(outcome) == NULL &&
           !(sc_outcome_effects(outcome) & (SC_EFFECT_ASKS | SC_EFFECT_LEADS));
}

bool sc_attempt_is_judged_by_aim(const ScAttempt *attempt)
{
    return attempt->verb >= SC_VERB_HOVER_OVER && attempt->verb <= SC_VERB_BACK;
}

bool sc_attempt_seems_dead(const ScAttempt *attempt, const ScAttempt *reference)
{
    const ScOutcome *outcome = &attempt->outcome;
    unsigned here = sc_outcome_effects(outcome);
    unsigned there = sc_outcome_effects(&reference->outcome);
    unsigned incidental = here & there & (SC_EFFECT_CLOSES | SC_EFFECT_BEACON);
    return (here & ~incidental) == 0 && (there & ~incidental) != 0 && !outcome->hung && !outcome->crashed &&
           !attempt->control->current && !outcome->showed_expected && !is_only_trimmings(reference) &&
           !sc_attempt_is_judged_by_aim(attempt);
}
