/* Keeps browsers and their tabs alive, and lends clean tabs to visits. */
#pragma once

#include "crawler/visit.h"

#define SC_PAGES_PER_TAB 50
#define SC_MAX_RESTARTS 10

typedef struct ScFleet ScFleet;

/* The arguments are copied; the rest is borrowed. */
typedef struct {
    ScSockets *sockets;
    unsigned tabs;          /* For each browser. */
    char *const *addresses; /* Of running browsers, or NULL to start one. */
    const char *program;
    char *const *arguments;
} ScFleetSettings;

typedef enum {
    SC_OUTCOME_LOADED,
    SC_OUTCOME_CRASHED,
    SC_OUTCOME_KILLED,
    SC_OUTCOME_BROWSER_LOST,
} ScOutcome;

typedef struct {
    void (*on_tab_free)(void *data);
    /* `facts` is set, and owned, if the outcome is LOADED. */
    void (*on_outcome)(const ScLoad *load, ScOutcome outcome, ScFacts *facts, void *data);
    /* Something happened that the user may want to know; the run goes on. */
    void (*on_notice)(const char *text, void *data);
    /* No page can be loaded any more. */
    void (*on_fatal)(const GError *error, void *data);
    void *data;
} ScFleetHandlers;

ScFleet *sc_fleet_new(uv_loop_t *loop, const ScFleetSettings *settings, const ScLoadSettings *load_settings,
                      const ScFleetHandlers *handlers);
void sc_fleet_free(ScFleet *fleet);

/* Opens tabs, as far as allowed, until `wanted` of them are free or about to be. */
void sc_fleet_reserve(ScFleet *fleet, unsigned wanted);

/* Starts a visit if a tab is free. `load` is borrowed until its outcome. */
bool sc_fleet_visit(ScFleet *fleet, const ScLoad *load);

unsigned sc_fleet_visits(const ScFleet *fleet);
