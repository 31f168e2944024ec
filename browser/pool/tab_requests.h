/* Answers the paused requests of one tab and its workers. */
#pragma once

#include "browser/guard/guard.h"
#include "cdp/target.h"

typedef struct ScTabRequests ScTabRequests;

/* The pointers are borrowed. `guarded` is NULL without a guard. */
ScTabRequests *sc_tab_requests_new(ScTarget *target, const ScLoadSettings *settings, ScTabTraffic *traffic,
                                   ScGuardedTab *guarded);
void sc_tab_requests_free(ScTabRequests *requests);

/* Before the tab loads `url` for `load`. The call that it returns, if that has a method, must be answered
 * first. */
ScCall sc_tab_requests_prepare(ScTabRequests *requests, const ScLoad *load, const ScUrl *url);

/* Offers one of the tab's events. */
void sc_tab_requests_event(ScTabRequests *requests, const char *method, const cJSON *params);
