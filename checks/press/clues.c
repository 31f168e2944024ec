/* What ties an action that falls short to other findings. */
#include "checks/press/press.h"
#include "model/identity.h"
#include "model/text.h"

/* The route from which the action read data, or NULL. */
static char *route_read(const ScOutcome *outcome)
{
    SC_EACH (const ScAsked, asked, outcome->requests) {
        bool is_read = asked->kind == SC_ASKED_DATA && sc_text_equal(asked->method, "GET");
        g_autoptr(ScUrl) url = is_read ? sc_url_parse(asked->url) : NULL;
        if (url != NULL)
            return sc_url_pattern(url, false);
    }
    return NULL;
}

static bool has_any_handler(const ScExploration *exploration)
{
    SC_EACH_POINTER (const ScControl, control, exploration->controls) {
        if (control->use == SC_USE_PRESS && control->listens)
            return true;
    }
    return false;
}

static bool is_toggle(const ScFacts *facts, const ScControl *control)
{
    const ScLook *look = control->opener == NULL ? sc_facts_get(facts, SC_FACT_LOOK) : NULL;
    for (guint i = 0; look != NULL && i < look->elements->len; i++) {
        const ScDrawn *element = &g_array_index(look->elements, ScDrawn, i);
        if (element->uid == control->uid)
            return element->flags & SC_DRAWN_TOGGLE;
    }
    return false;
}

static bool has_unheard_control(const ScCheck *check)
{
    g_autoptr(GPtrArray) results = sc_exploration_results(sc_exploration_of(check->facts));
    SC_EACH_POINTER (const ScAttempt, ours, results) {
        const ScAttempt *theirs = sc_careful_peer(check, ours);
        if (theirs != NULL && !ours->control->listens && sc_attempt_seems_dead(ours, theirs))
            return true;
    }
    return false;
}

/* A library opens what the markup says that a control opens. If other controls have lost that library, a
 * listener on this one is there for something else. */
static bool has_handler(const ScCheck *check, const ScControl *control)
{
    return control->listens && !(is_toggle(check->facts, control) && has_unheard_control(check));
}

char *sc_attempt_clues(const ScCheck *check, const ScAttempt *ours, const ScAttempt *theirs,
                       const char *fault)
{
    GString *clues = g_string_new(NULL);
    g_autofree char *route = route_read(&ours->outcome);
    /* The script got as far as this control if that has a handler, or still asks for its data. */
    bool is_handled = has_handler(check, ours->control) || route != NULL;
    if (!is_handled)
        g_string_append(clues, SC_CLUE_FOLLOWS(SC_SCRIPT_STOPPED));
    /* One listener higher up served such controls, or else all the page's handlers went together. */
    if (!is_handled && sc_attempt_seems_dead(ours, theirs) &&
        (ours->control->listens == theirs->control->listens ||
         !has_any_handler(sc_exploration_of(check->facts))))
        g_string_append_printf(clues, SC_CLUE_ALIKE("unheard on %s"), check->page->url);
    /* "Next" and "2" fail one list in one way. */
    const ScListChange *list = sc_outcome_changed_list(&theirs->outcome);
    if (list != NULL && list->before->len > 0 && !sc_attempt_seems_dead(ours, theirs))
        g_string_append_printf(clues, SC_CLUE_SAME("list %s %x %s %x"), check->page->url,
                               g_str_hash(list->before->pdata[0]), sc_verb_name(ours->verb),
                               g_str_hash(fault));
    return g_string_free(clues, clues->len == 0);
}
