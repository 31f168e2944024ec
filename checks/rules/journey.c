/* The rule for a recording that could not be replayed to its end. */
#include "checks/check.h"

static void check_journeys(const ScCheck *check)
{
    SC_EACH (const ScJourney, journey, check->run->journeys) {
        if (journey->page != NULL && journey->failure != NULL)
            sc_rule_emit(check->run, SC_RULE_STEP_FAILED,
                         (ScFinding){.page = journey->page,
                                     .subject = journey->title,
                                     .variant.steps = journey->trail},
                         "%s", journey->failure);
    }
}

const ScRule sc_journey_rules[] = {
    SC_RULE(SC_RULE_STEP_FAILED, ERROR, "Journey failed",
            "In a recording given with --journey, a step's element never came or could not be used, or its "
            "assertion failed.",
            "Take the steps by hand. If the site is meant to have changed, record the journey again.",
            .fixed = SC_FIXED_NEVER, .site = check_journeys),
    {0},
};
