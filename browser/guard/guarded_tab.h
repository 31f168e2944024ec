/* A tab whose requests the guard watches. Socket messages are no requests, so the browser cannot hold them
 * back. inject/guard.js does, in every document and worker of a tab that is to be pressed. */
#pragma once

#include "browser/traffic/tab_traffic.h"

typedef enum {
    SC_HOLD_UNSEEN,     /* A beacon, of whose fate the page learns nothing. */
    SC_HOLD_REQUEST,    /* One of the document's own, whose failure is among the tab's events. */
    SC_HOLD_OTHER,      /* A message, a form, or a request from elsewhere. */
    SC_HOLD_NAVIGATION, /* The tab was about to GET another page. */
    SC_HOLD_POP_UP,
    SC_HOLD_NOTHING, /* The page asked to print, copy or close. */
} ScHold;

typedef struct {
    ScEventFunc on_event; /* Each of the tab's, before its visit has it. */
    void (*on_hold)(ScHold hold, const char *url, void *data); /* `url` may be NULL. */
    /* A write that --allow-preview-write let through has failed, as in "POST /api, which returned 500". */
    void (*on_failed_write)(const char *description, void *data);
    void *data;
} ScGuardHandlers;

typedef struct {
    struct ScGuard *guard;
    ScConnection *connection;
    char *frame;
    char *session;
    GPtrArray *ids; /* Of its context and its frames. */
    ScTabTraffic *traffic;
    ScGuardHandlers handlers;
    GHashTable *targets; /* Itself, its frames and its workers, by session. NULL until it is prepared. */
    char **allowed; /* The globs of the sockets that may still send. NULL until it is armed. */
} ScGuardedTab;

/* Takes the `session` by which one of the tab's shared workers is about to start. Accepts NULL. */
void sc_guarded_tab_precede_worker(ScGuardedTab *tab, const char *session);

/* Before the tab loads a page that will be pressed. The tab cannot be used for another. */
void sc_guarded_tab_prepare(ScGuardedTab *tab, const ScGuardHandlers *handlers);

/* Holds back, for good, what may not follow the press of a control of that risk. */
void sc_guarded_tab_arm(ScGuardedTab *tab, ScRisk risk);

/* Whether the browser has confirmed all of that. Until then nothing may be pressed. */
bool sc_guarded_tab_is_armed(const ScGuardedTab *tab);

bool sc_guarded_tab_has_worker(const ScGuardedTab *tab);

/* Takes an event of any session of a prepared tab, or the guard's about one of the tab's workers. */
void sc_guarded_tab_target_event(ScGuardedTab *tab, const char *method, const cJSON *params);
