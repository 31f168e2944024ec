/* Puts all of a browser's requests to the traffic policy. One guard watches them, since a tab's own session
 * sees neither those of pop-ups and workers nor those that outlive it. */
#pragma once

#include "browser/settings.h"
#include "browser/traffic/tab_traffic.h"

typedef struct ScGuard ScGuard;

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

/* A tab whose requests the guard watches. */
typedef struct {
    ScGuard *guard;
    ScConnection *connection;
    char *frame;
    char *session;
    GPtrArray *ids; /* Of its context and its frames. */
    ScTabTraffic *traffic;
    ScGuardHandlers handlers;
    GHashTable *targets; /* Itself, its frames and its workers, by session. NULL until it is prepared. */
    char **allowed;      /* The globs of the sockets that may still send. NULL until it is armed. */
} ScGuardedTab;

/* The browser's first page must wait for `on_ready`: the requests of one that is already there cannot be
 * stopped. If the browser refuses to be watched, that callback must free the guard. */
ScGuard *sc_guard_new(ScConnection *connection, const ScLoadSettings *settings,
                      void (*on_ready)(bool is_watching, void *data), void *data);

/* Once its tabs have been freed, for as long as their pages may still run: it then needs neither `settings`
 * nor `on_ready`, and fails every request but those of other users of the browser. */
void sc_guard_hold_all(ScGuard *guard);
/* Whether one of its tabs has had the browser context or the frame with that id. */
bool sc_guard_knows(const ScGuard *guard, const char *id);

/* After its tabs. The browser's requests then go unwatched. */
void sc_guard_free(ScGuard *guard);

/* Copies the tab's ids, and borrows `traffic`. Without a guard, gives NULL, which the next two accept. */
ScGuardedTab *sc_guarded_tab_new(ScGuard *guard, const char *context, const char *frame, const char *session,
                                 ScTabTraffic *traffic);

/* What the tab still sends after this is held back. */
void sc_guarded_tab_free(ScGuardedTab *tab);
void sc_guarded_tab_event(ScGuardedTab *tab, const char *method, cJSON *params);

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
