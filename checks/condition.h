/* What became of a page as a whole, which decides the rules that apply to it. */
#pragma once

#include "checks/settings.h"
#include "model/facts.h"

typedef enum {
    SC_CONDITION_WORKING,
    SC_CONDITION_BLANK,
    SC_CONDITION_FILE,
    SC_CONDITION_OFF_SITE,
    SC_CONDITION_NOT_REQUESTED, /* It leads where we were told not to go. */
    SC_CONDITION_UNVERIFIED,
    SC_CONDITION_LOAD_FAILED,
    SC_CONDITION_OVERLAY,
    SC_CONDITION_HTTP_ERROR,
    SC_CONDITION_SOFT_404,
    SC_CONDITION_STUCK,
    SC_CONDITION_ERROR_VIEW,
} ScCondition;

ScCondition sc_condition_of(const ScAuditSettings *settings, const ScFacts *facts);

/* What kept us out of the page, as a sentence, or NULL. */
const char *sc_condition_obstacle(const ScAuditSettings *settings, const ScFacts *facts);

/* Whether the page ran but has no content, so that its requests and console may tell why. */
bool sc_condition_is_empty(ScCondition condition);
