/* A tab that is set up once, and cleaned between pages so that none sees another. */
#pragma once

#include "browser/guard/guard.h"
#include "browser/settings.h"
#include "cdp/browser.h"

typedef struct ScTab ScTab;

typedef enum {
    SC_TAB_BROKEN,
    SC_TAB_KILLED,    /* From outside, so no page is to blame. */
    SC_TAB_BAD_INPUT, /* The browser refused a selector or a cookie. The reason says which. */
} ScTabLoss;

/* Either may free the tab. */
typedef struct {
    void (*on_clean)(void *data); /* It is ready for a page. */
    void (*on_lost)(ScTabLoss loss, const char *reason, void *data);
    void *data;
} ScTabHandlers;

/* `guard` is the browser's, or NULL. */
ScTab *sc_tab_open(ScBrowser *browser, ScGuard *guard, const ScLoadSettings *settings,
                   const ScTabHandlers *handlers);
void sc_tab_free(ScTab *tab);

/* Offers one of the browser's own events. */
void sc_tab_browser_event(ScTab *tab, const char *method, const cJSON *params);

/* Passes the tab's events on, until sc_tab_clean. */
void sc_tab_listen(ScTab *tab, ScEventFunc on_event, void *data);

/* From now on it may load excluded paths and sign out, keeps its pop-ups, and confirms what a page asks. */
void sc_tab_begin_user_steps(ScTab *tab);

/* For a tab that runs the user's steps, and whose next write signs in: the app that follows is held back like
 * any page. */
void sc_tab_expect_landing(ScTab *tab);

/* Loads `url`, for the site and the trial of `load`. */
void sc_tab_load(ScTab *tab, const ScLoad *load, const ScUrl *url);

/* Adds the section "held", with the writes of that load so far. */
void sc_tab_record_held(const ScTab *tab, ScFacts *facts);
/* A page is left first, unless it `is_stopped`: that costs a sixth of the time of a simple page. */
void sc_tab_clean(ScTab *tab, bool is_stopped);

/* Gives a JPEG of `clip`, the protocol's Viewport, as the reply's `data`. */
void sc_tab_photograph(ScTab *tab, const cJSON *clip, ScReplyFunc on_reply, void *data, int timeout_ms);

/* Makes the window as narrow as a phone's, or gives it its width back. Nothing else about the device changes.
 */
void sc_tab_resize(ScTab *tab, bool is_narrow);

/* Fills in the call's session, unless it has one. */
void sc_tab_call(ScTab *tab, ScCall call);
ScConnection *sc_tab_connection(const ScTab *tab);
const char *sc_tab_frame(const ScTab *tab);
/* NULL without a guard. */
ScGuardedTab *sc_tab_guarded(const ScTab *tab);
const char *sc_tab_context(const ScTab *tab);
