/* Keeps one tab's situation for the traffic policy, as it loads pages or follows the user's steps. */
#pragma once

#include "browser/traffic/policy.h"

#include <cJSON.h>

/* It starts zeroed, which is between two pages. */
typedef struct {
    ScSituation situation;
    ScUrl *page;         /* The situation's. */
    GPtrArray *held;     /* const ScHeldWrite *, of the present load: see sc_traffic_decide. Or NULL. */
    bool sends_password; /* Its next write does. The moment is LANDING from then on. */
} ScTabTraffic;

void sc_tab_traffic_clear(ScTabTraffic *tab);

/* Before a page is loaded. It copies the situation's `page`. */
void sc_tab_traffic_begin(ScTabTraffic *tab, ScSituation situation);

/* Takes an event of a tab whose main frame is `frame`. */
void sc_tab_traffic_event(ScTabTraffic *tab, const char *frame, const char *method, const cJSON *params);
