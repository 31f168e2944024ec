/* Puts all of a browser's requests to the traffic policy. One guard watches them, since a tab's own session
 * sees neither those of pop-ups and workers nor those that outlive it. */
#pragma once

#include "browser/guard/guarded_tab.h"
#include "browser/settings.h"

typedef struct ScGuard ScGuard;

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
