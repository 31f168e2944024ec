/* Takes a repeat's actions in turn, and writes what comes of them into its page's record. */
#include "explorer/repeat/repeat.h"
#include "model/record/record.h"
#include "model/text.h"

#define MIN_REVEALED_AT_ONCE 2
/* A page that stands alone is an app with many screens once so many actions have brought new controls. */
#define MIN_SCREENS 2

static bool has_many_screens(const ScRepeat *repeat, const GPtrArray *results)
{
    int screens = 0;
    SC_EACH_POINTER (const ScAttempt, attempt, results)
        screens += attempt->outcome.new_controls > 0 && !attempt->outcome.is_routed;
    return screens >= MIN_SCREENS && sc_page_stands_alone(repeat->page);
}

/* How many more actions --max-presses allows, on the page's own controls or on those that pages share. */
static int room_left(const ScRepeat *repeat, const GPtrArray *results, bool shared)
{
    bool is_app = has_many_screens(repeat, results);
    int room = (int)MIN(repeat->settings.max_presses, G_MAXINT / SC_SCREENS_OF_AN_APP);
    room *= is_app ? SC_SCREENS_OF_AN_APP : 1;
    /* Those count from the start, whenever their tabs are done. */
    int kept = repeat->tried_apart[shared] + (is_app ? repeat->tried_apart[!shared] : 0);
    int apart = 0;
    SC_EACH_POINTER (const ScAttempt, attempt, results) {
        const ScActionKind *kind = sc_action_kind(attempt->verb);
        bool counts = kind->is_limited && (is_app || attempt->control->shared == shared);
        if (sc_action_is_tried_apart(kind, attempt->control))
            apart += counts;
        else
            room -= counts;
    }
    return room - MAX(apart, kept);
}

static bool is_wanted(const ScRepeat *repeat, const ScPlanned *action)
{
    const ScActionKind *kind = action->kind;
    /* An action whose visit was killed is made again, although it has been counted. */
    if (repeat->manner != SC_REPEAT_EXPLORING || repeat->is_within_limit ||
        sc_attempt_find(action->control, kind->verb) != NULL)
        return true;
    g_autoptr(GPtrArray) results = sc_exploration_results(&repeat->page->exploration);
    return (!kind->is_limited || room_left(repeat, results, action->control->shared) > 0) &&
           (!action->is_extra || has_many_screens(repeat, results)) &&
           (kind->goes_on == NULL || kind->goes_on(results));
}

void sc_repeat_leave_action(ScRepeat *repeat, ScLeft why)
{
    if (repeat->current->kind->is_limited && repeat->manner == SC_REPEAT_EXPLORING)
        sc_count_left(repeat->page, repeat->current->control, why);
    g_clear_pointer(&repeat->current, g_free);
    repeat->fruitless_visits = 0;
}

const ScPlanned *sc_repeat_next_action(ScRepeat *repeat)
{
    while (!g_queue_is_empty(&repeat->actions) && !is_wanted(repeat, g_queue_peek_head(&repeat->actions))) {
        repeat->current = g_queue_pop_head(&repeat->actions);
        sc_repeat_leave_action(repeat, SC_LEFT_LIMIT);
    }
    return g_queue_peek_head(&repeat->actions);
}

static ScTrail *steps_to(const ScControl *control, ScVerb verb, const char *value)
{
    return sc_trail_append(control->opener != NULL ? steps_to(control->opener, SC_VERB_PRESS, NULL) : NULL,
                           (ScTrailStep){verb, control->name, true, value});
}

static void add_attempt(ScRepeat *repeat)
{
    const ScPlanned *action = repeat->current;
    const char *value = sc_json_string(repeat->performer.outcome, "value");
    value = value != NULL ? value : action->value;
    g_autoptr(ScTrail) steps = steps_to(action->control, action->kind->verb, value);
    ScVariant variant = sc_control_variant(action->control, steps);
    sc_record_append(repeat->page,
                     sc_params("verb", sc_json_text(sc_verb_name(action->kind->verb)), "control",
                               cJSON_CreateNumber(action->control->number), "value", sc_json_text(value),
                               "variant", sc_fields_to_json(sc_variant_fields, &variant), "explores",
                               cJSON_CreateBool(action->explores), "isCareful",
                               cJSON_CreateBool(repeat->manner == SC_REPEAT_CAREFULLY), NULL),
                     "exploration/attempts");
    const GPtrArray *attempts = repeat->page->exploration.attempts;
    repeat->attempt = attempts->pdata[attempts->len - 1];
}

void sc_repeat_record_outcome(ScRepeat *repeat)
{
    if (repeat->attempt == NULL)
        add_attempt(repeat);
    sc_record_set(repeat->page, repeat->performer.outcome, "exploration/attempts/%d/outcome",
                  repeat->attempt->index);
    /* What is reported later goes into a new one, which the record adds to this. */
    repeat->performer.outcome = cJSON_CreateObject();
}

const ScAttempt *sc_repeat_end_attempt(ScRepeat *repeat)
{
    ScPerformer *performer = &repeat->performer;
    sc_repeat_record_outcome(repeat);
    int index = repeat->attempt->index;
    if (performer->after != NULL)
        sc_record_nest(repeat->page, g_steal_pointer(&performer->after),
                       "exploration/attempts/%d/outcome/after", index);
    if (performer->idle != NULL)
        sc_record_nest(repeat->page, g_steal_pointer(&performer->idle),
                       "exploration/attempts/%d/outcome/idle", index);
    g_clear_pointer(&performer->outcome, cJSON_Delete);
    g_clear_pointer(&repeat->current, g_free);
    repeat->fruitless_visits = repeat->kills = 0;
    return g_steal_pointer(&repeat->attempt);
}

/* Some go next, while they are in sight. The rest wait for what the limit leaves, before the links. */
static void plan_revealed(ScRepeat *repeat, guint first_control)
{
    ScChoice choice = {.settings = &repeat->settings, .page = repeat->page, .first_control = first_control};
    g_autoptr(GArray) chosen = g_array_new(FALSE, FALSE, sizeof(ScPlanned));
    sc_choose_actions(choice, NULL, chosen);
    g_autoptr(GPtrArray) results = sc_exploration_results(&repeat->page->exploration);
    bool shared = repeat->current->control->shared;
    bool is_app = has_many_screens(repeat, results);
    int spare = room_left(repeat, results, shared);
    int waiting = 0;
    for (const GList *each = repeat->actions.head; each != NULL; each = each->next) {
        const ScPlanned *action = each->data;
        waiting += action->kind->is_limited;
        spare -=
            action->kind->is_limited && (is_app || (action->control->shared == shared && !action->is_extra));
    }
    int at_once = spare >= (int)chosen->len ? spare : MAX(spare / 2, MIN_REVEALED_AT_ONCE);
    for (int i = 0; i < (int)chosen->len; i++)
        g_queue_push_nth(&repeat->actions, g_memdup2(&g_array_index(chosen, ScPlanned, i), sizeof(ScPlanned)),
                         (i < at_once ? 0 : waiting) + i);
}

void sc_repeat_plan_sequels(ScRepeat *repeat, const ScAttempt *attempt)
{
    g_autoptr(GPtrArray) results = sc_exploration_results(&repeat->page->exploration);
    int place = 0;
    for (const ScActionKind *const *kind = sc_action_kinds; *kind != NULL; kind++) {
        ScPlanned sequel = {.kind = *kind, .control = attempt->control};
        if (repeat->manner == SC_REPEAT_EXPLORING && (*kind)->follows != NULL &&
            sc_attempt_find(attempt->control, (*kind)->verb) == NULL && (*kind)->follows(attempt, results))
            g_queue_push_nth(&repeat->actions, g_memdup2(&sequel, sizeof sequel), place++);
    }
}

/* Earlier actions may have disabled a control of a menu, so the latest attempt has the say. Returns whether
 * the opener's controls were known. */
static bool correct_revealed(const ScRepeat *repeat)
{
    const GPtrArray *controls = repeat->page->exploration.controls;
    bool are_known = false;
    for (guint i = 0; i < controls->len; i++) {
        const ScControl *control = controls->pdata[i];
        if (control->opener != repeat->current->control)
            continue;
        are_known = true;
        SC_JSON_EACH (item, repeat->performer.revealed) {
            if (sc_text_equal(control->label, sc_json_string(item, "label")) &&
                sc_text_equal(sc_use_names[control->use], sc_json_string(item, "use")) &&
                control->nth == sc_json_int(item, "nth"))
                sc_record_set(repeat->page, cJSON_CreateBool(sc_json_bool(item, "disabled")),
                              "exploration/controls/%u/disabled", i);
        }
    }
    return are_known;
}

void sc_repeat_record_revealed(ScRepeat *repeat)
{
    const ScControl *opener = repeat->current->control;
    guint first = repeat->page->exploration.controls->len;
    bool is_exploring = repeat->manner == SC_REPEAT_EXPLORING;
    if (cJSON_GetArraySize(repeat->performer.revealed) == 0 ||
        (is_exploring && repeat->attempt->outcome.is_interrupted) || correct_revealed(repeat))
        return;
    SC_JSON_EACH (item, repeat->performer.revealed) {
        cJSON_AddNumberToObject(item, "opener", opener->number);
        cJSON_AddBoolToObject(item, "onPhone", opener->on_phone);
        cJSON_ReplaceItemInObject(item, "shared", cJSON_CreateBool(opener->shared));
    }
    sc_record_set(repeat->page, g_steal_pointer(&repeat->performer.revealed), "exploration/controls");
    if (is_exploring)
        plan_revealed(repeat, first);
}
