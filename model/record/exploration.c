/* The section of controls, actions and outcomes. */
#include "model/record/sections.h"

#define CONTROL(member) SC_MEMBER(ScControl, member)
#define ASKED(member) SC_MEMBER(ScAsked, member)
#define OUTCOME(member) SC_MEMBER(ScOutcome, member)
#define ATTEMPT(member) SC_MEMBER(ScAttempt, member)
#define EXPLORATION(member) SC_MEMBER(ScExploration, member)

const char *const sc_asked_for_names[] = {"file", "data", "beacon", "document", "route", NULL};

const char *const sc_use_names[] = {"press", "search", "choice", "form", "hover", "page", NULL};
static const char *const aim_names[] = {"unknown", "reached", "missed", NULL};

static const ScField control_fields[] = {
    {"use", CONTROL(use), .names = sc_use_names},
    {"name", CONTROL(name), .blank = SC_BLANK_IS_EMPTY},
    {"label", CONTROL(label), .blank = SC_BLANK_IS_EMPTY},
    {"nth", CONTROL(nth)},
    {"kind", CONTROL(kind), .blank = SC_BLANK_IS_EMPTY},
    {"address", CONTROL(address), .blank = SC_BLANK_IS_EMPTY},
    {"selector", CONTROL(selector), .blank = SC_BLANK_IS_EMPTY},
    {"uid", CONTROL(uid)},
    {"link", CONTROL(link)},
    {"opener", CONTROL(opener_number)},
    {"turn", CONTROL(turn)},
    {"disabled", CONTROL(disabled)},
    {"barred", CONTROL(barred)},
    {"current", CONTROL(current)},
    {"onPhone", CONTROL(on_phone)},
    {"shared", CONTROL(shared)},
    {"record", CONTROL(record)},
    {"listens", CONTROL(listens)},
    {"region", CONTROL(region)},
    {0},
};

static const ScField changes_fields[] = {
    {"count", SC_MEMBER(ScChanges, count)}, {"texts", SC_MEMBER(ScChanges, texts)}, {0}};

static const ScField asked_fields[] = {
    {"kind", ASKED(kind), .names = sc_asked_for_names},
    {"method", ASKED(method)},
    {"url", ASKED(url), .blank = SC_BLANK_IS_EMPTY},
    {"fields", ASKED(fields), SC_ITEMS(ScTag, sc_tag_fields)},
    {"isHeld", ASKED(is_held)},
    {"isLate", ASKED(is_late)},
    {0},
};

static const ScField list_fields[] = {
    {"before", SC_MEMBER(ScListChange, before)},
    {"after", SC_MEMBER(ScListChange, after)},
    {"isGone", SC_MEMBER(ScListChange, is_gone)},
    {0},
};

static const ScField state_fields[] = {
    {"property", SC_MEMBER(ScControlState, property), .blank = SC_BLANK_IS_EMPTY},
    {"label", SC_MEMBER(ScControlState, label), .blank = SC_BLANK_IS_EMPTY},
    {"was", SC_MEMBER(ScControlState, was)},
    {"changed", SC_MEMBER(ScControlState, changed)},
    {0},
};

static const ScField stop_fields[] = {
    {"label", SC_MEMBER(ScTabStop, label), .blank = SC_BLANK_IS_EMPTY},
    {"isReached", SC_MEMBER(ScTabStop, is_reached)},
    {"name", SC_MEMBER(ScTabStop, name), .blank = SC_BLANK_IS_EMPTY},
    {"selector", SC_MEMBER(ScTabStop, selector)},
    {0},
};

static const ScField form_field_fields[] = {
    {"name", SC_MEMBER(ScFormField, name), .blank = SC_BLANK_IS_EMPTY},
    {"label", SC_MEMBER(ScFormField, label), .blank = SC_BLANK_IS_EMPTY},
    {"was", SC_MEMBER(ScFormField, was)},
    {"isBlank", SC_MEMBER(ScFormField, is_blank)},
    {"value", SC_MEMBER(ScFormField, value), .blank = SC_BLANK_IS_EMPTY},
    {"kept", SC_MEMBER(ScFormField, kept)},
    {"isLeft", SC_MEMBER(ScFormField, is_left)},
    {0},
};

static const ScField form_fields[] = {
    {"fields", SC_MEMBER(ScFormResult, fields), SC_ITEMS(ScFormField, form_field_fields)},
    {"laterTexts", SC_MEMBER(ScFormResult, later_texts)},
    {"isEmpty", SC_MEMBER(ScFormResult, is_empty)},
    {"isPressed", SC_MEMBER(ScFormResult, is_pressed)},
    {"isAnswered", SC_MEMBER(ScFormResult, is_answered)},
    {"isRefused", SC_MEMBER(ScFormResult, is_refused)},
    {"isGone", SC_MEMBER(ScFormResult, is_gone)},
    {"isFinished", SC_MEMBER(ScFormResult, is_finished)},
    {0},
};

static const ScField outcome_fields[] = {
    {"came", OUTCOME(came), .fields = changes_fields},
    {"went", OUTCOME(went), .fields = changes_fields},
    {"moved", OUTCOME(moved), .fields = changes_fields},
    {"shows", OUTCOME(shows)},
    {"showedExpected", OUTCOME(showed_expected)},
    {"requests", OUTCOME(requests), SC_ITEMS(ScAsked, asked_fields)},
    {"prompts", OUTCOME(prompts)},
    {"address", OUTCOME(address)},
    {"isRouted", OUTCOME(is_routed)},
    {"leadsOn", OUTCOME(leads_on)},
    {"focus", OUTCOME(focus)},
    {"value", OUTCOME(value)},
    {"alert", OUTCOME(alert)},
    {"form", OUTCOME(form), .fields = form_fields},
    {"aim", OUTCOME(aim), .names = aim_names},
    {"hasOtherWay", OUTCOME(has_other_way)},
    {"hasOpened", OUTCOME(has_opened)},
    {"stops", OUTCOME(stops), SC_ITEMS(ScTabStop, stop_fields)},
    {"lists", OUTCOME(lists), SC_ITEMS(ScListChange, list_fields)},
    {"states", OUTCOME(states), SC_ITEMS(ScControlState, state_fields)},
    {"shownBefore", OUTCOME(shown_before)},
    {"newControls", OUTCOME(new_controls)},
    {"fieldsLeft", OUTCOME(fields_left)},
    {"isRestless", OUTCOME(is_restless)},
    {"heldWrite", OUTCOME(held_write)},
    {"isInterrupted", OUTCOME(is_interrupted)},
    {"failedWrite", OUTCOME(failed_write)},
    {"hung", OUTCOME(hung)},
    {"crashed", OUTCOME(crashed)},
    {"after", OUTCOME(after)},
    {"idle", OUTCOME(idle)},
    {0},
};

static const ScField attempt_fields[] = {
    {"verb", ATTEMPT(verb_name)},       {"control", ATTEMPT(control_number)},
    {"value", ATTEMPT(value)},          {"variant", ATTEMPT(variant), .fields = sc_variant_fields},
    {"explores", ATTEMPT(explores)},    {"isCareful", ATTEMPT(is_careful)},
    {"isAudited", ATTEMPT(is_audited)}, {"outcome", ATTEMPT(outcome), .fields = outcome_fields},
    {"freshLoad", ATTEMPT(fresh_load)}, {0},
};

/* NULL unless `number` is that of one of the first `count` controls. */
static ScControl *control_numbered(const ScExploration *exploration, int number, guint count)
{
    return number > 0 && (guint)number <= count ? exploration->controls->pdata[number - 1] : NULL;
}

static void link_controls(ScFacts *facts, G_GNUC_UNUSED const char *name, G_GNUC_UNUSED cJSON *value)
{
    ScExploration *exploration = &facts->exploration;
    for (guint i = 0; i < exploration->controls->len; i++) {
        ScControl *control = exploration->controls->pdata[i];
        control->number = (int)i + 1;
        control->opener = control_numbered(exploration, control->opener_number, i);
    }
}

static void link_attempts(ScFacts *facts, G_GNUC_UNUSED const char *name, G_GNUC_UNUSED cJSON *value)
{
    const ScExploration *exploration = &facts->exploration;
    for (guint i = 0; i < exploration->attempts->len; i++) {
        ScAttempt *attempt = exploration->attempts->pdata[i];
        ScControl *control =
            control_numbered(exploration, attempt->control_number, exploration->controls->len);
        attempt->index = (int)i;
        if (attempt->control != NULL || control == NULL)
            continue;
        attempt->verb = sc_verb_parse(attempt->verb_name);
        attempt->control = control;
        attempt->earlier = control->last_attempt;
        control->last_attempt = attempt;
    }
}

static void read_left(ScFacts *facts, G_GNUC_UNUSED const char *name, cJSON *counts)
{
    for (ScLeft why = 0; why < SC_LEFT_COUNT; why++) {
        if (sc_json_get(counts, sc_left_names[why]) != NULL)
            facts->exploration.left[why] = MAX(sc_json_int(counts, sc_left_names[why]), 0);
    }
}

/* The page after each of these attempts becomes one of the page's `states`, which the page rules judge. */
static void move_to_states(ScFacts *facts, G_GNUC_UNUSED const char *name, cJSON *indexes)
{
    const GPtrArray *attempts = facts->exploration.attempts;
    SC_JSON_EACH (index, indexes) {
        ScAttempt *attempt = (guint)index->valueint < attempts->len ? attempts->pdata[index->valueint] : NULL;
        if (attempt != NULL && attempt->outcome.after != NULL) {
            attempt->outcome.state = attempt->outcome.after;
            g_ptr_array_add(facts->states, g_steal_pointer(&attempt->outcome.after));
        }
    }
}

const ScField sc_exploration_fields[] = {
    {"controls", SC_POINTERS(ScExploration, controls, ScControl, control_fields), .then = link_controls},
    {"hasHistoryState", EXPLORATION(has_history_state)},
    {"left", .then = read_left},
    {"attempts", SC_POINTERS(ScExploration, attempts, ScAttempt, attempt_fields), .then = link_attempts},
    {"states", .then = move_to_states},
    {0},
};

const ScExploration *sc_exploration_of(const ScFacts *facts)
{
    return facts != NULL && sc_facts_get(facts, SC_FACT_EXPLORATION) != NULL ? &facts->exploration : NULL;
}
