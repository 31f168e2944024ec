/* Loads the pages of the new findings about looks again, to find the declaration behind each. */
#pragma once

#include "browser/steps/blame.h"
#include "engine/state.h"

/* Findings with one cause in one kind of element. The first is looked into. */
typedef struct {
    GPtrArray *findings; /* ScFinding * */
    ScInquiry inquiry;
    cJSON *culprit; /* As in the inquiry's testimony, or NULL. */
    int side;       /* Whose declaration that is. */
} ScCase;

typedef struct ScBlaming ScBlaming;

/* NULL if the run has no such finding. */
ScBlaming *sc_blaming_start(ScEngine *engine, void (*on_done)(void *data), void *data);
/* Accepts NULL. */
void sc_blaming_free(ScBlaming *blaming);

/* Ends its loads, without `on_done`. False if they were over. */
bool sc_blaming_stop(ScBlaming *blaming);

/* ScCase * */
const GPtrArray *sc_blaming_cases(const ScBlaming *blaming);

/* Whether a finding is worth the cost of a location. */
bool sc_finding_wants_location(const ScFinding *finding);
