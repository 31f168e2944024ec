/* The kinds of action that undo a press: closing what it opened, and going back from where it led. */
#include "explorer/action_kind.h"

#define MAX_ON_A_PAGE 6

extern const ScActionKind sc_kind_dismiss, sc_kind_escape, sc_kind_back;

/* One of like controls stands for the others. Links have no kind. */
static bool is_in_sample(ScVerb verb, const ScAttempt *press, const GPtrArray *results)
{
    const ScControl *control = press->control;
    int count = 0;
    SC_EACH_POINTER (const ScAttempt, attempt, results) {
        if (attempt->verb == verb && control->link == NULL &&
            g_str_equal(attempt->control->kind, control->kind))
            return false;
        count += attempt->verb == verb && (attempt->control->link == NULL) == (control->link == NULL);
    }
    return count < MAX_ON_A_PAGE && !press->outcome.is_interrupted;
}

/* A press `explores` if it is the site's first of its kind. */
static bool has_opened(const ScAttempt *attempt, const GPtrArray *results)
{
    return attempt->verb == SC_VERB_PRESS && attempt->outcome.has_opened &&
           (attempt->explores || attempt->control->opener != NULL) &&
           is_in_sample(SC_VERB_ESCAPE, attempt, results);
}

static bool has_routed(const ScAttempt *attempt, const GPtrArray *results)
{
    return (attempt->verb == SC_VERB_PRESS || attempt->verb == SC_VERB_FOLLOW) &&
           attempt->outcome.is_routed && is_in_sample(SC_VERB_BACK, attempt, results);
}

const ScActionKind sc_kind_dismiss = {SC_VERB_DISMISS, .follows = has_opened};
const ScActionKind sc_kind_escape = {SC_VERB_ESCAPE, .follows = has_opened};
const ScActionKind sc_kind_back = {SC_VERB_BACK, .follows = has_routed};
