/* A tab that is set up once, and cleaned between pages so that none sees another. */
#pragma once

#include "browser/guard/guard.h"
#include "browser/settings.h"
#include "cdp/browser.h"
#include "cdp/target.h"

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

struct ScTab {
    ScTarget *target;
    ScGuardedTab *guarded; /* NULL without a guard. */
    ScEventFunc on_event;  /* A visit sets these two. They get the tab's events until sc_tab_clean. */
    void *event_data;
    ScScreen screen; /* See sc_tab_set_screen. */
    bool is_offline; /* It is for the pages of a snapshot. */

    /* The rest is only for the tab's own files. */
    const ScLoadSettings *settings;
    const char *user_agent;
    ScTabHandlers handlers;
    ScGuard *guard;
    int awaited; /* Replies, before the next step. */
    void (*next_step)(ScTab *tab);
    GQueue selector_errors;       /* char *: what to say if a selector that is being checked is refused. */
    GHashTable *awaiting_cookies; /* See port_cookies.h. */
    const ScCredentials *seeded;  /* Whose storage each new document is given, */
    unsigned seeded_sign_ins;     /* as of which sign-in, */
    char *seed_script;            /* and by which script. Or NULL. */

    const ScSite *site; /* Of the page that is loaded, or NULL. */
    char *url;
    char *referrer; /* For the request of the page itself. Or NULL. */
    ScTabTraffic traffic;
    GHashTable *origins; /* Those whose storage the page could reach. */
    bool is_painted;     /* Only a screenshot or the user's steps need that. */
    bool is_pausing;
    bool holds_page;
    bool runs_user_steps;
    bool uses_service_worker;
};

/* `guard` is the browser's, or NULL. */
ScTab *sc_tab_open(ScBrowser *browser, ScGuard *guard, const ScLoadSettings *settings, bool is_offline,
                   const ScTabHandlers *handlers);
void sc_tab_free(ScTab *tab);

/* From now on it may load excluded paths and sign out, keeps its pop-ups, and confirms what a page asks. */
void sc_tab_begin_user_steps(ScTab *tab);

/* For a tab that runs the user's steps, and whose next write signs in: the writes of the page that follows
 * are held as usual. */
void sc_tab_expect_landing(ScTab *tab);

/* Loads `url`, for the site and the trial of `load`. */
void sc_tab_load(ScTab *tab, const ScLoad *load, const ScUrl *url);

/* Adds the section "held", with the writes of that load so far. */
void sc_tab_record_held(const ScTab *tab, ScFacts *facts);
/* Replaces "requests/inputs" with those so far. */
void sc_tab_record_inputs(const ScTab *tab, ScFacts *facts);
/* A page is left first, unless it `is_stopped`: that costs a sixth of the time of a simple page. */
void sc_tab_clean(ScTab *tab, bool is_stopped);

/* Gives a JPEG of `clip`, the protocol's Viewport, as the reply's `data`. */
void sc_tab_photograph(ScTab *tab, const cJSON *clip, ScReplyFunc on_reply, void *data, int timeout_ms);

/* Gives the window that width and colour scheme, until the tab is cleaned. Nothing else about the device
 * changes. */
void sc_tab_set_screen(ScTab *tab, ScScreen screen);

/* Fills in the call's session, unless it has one. */
void sc_tab_call(ScTab *tab, ScCall call);

/* For the tab's own files. */

/* Makes a call that the tab's next step waits for. Takes `params`, which may be NULL. */
void sc_tab_await(ScTab *tab, const char *method, cJSON *params);
/* In tab_setup.c: the calls for a new tab, and the parameters that give it the screen that it needs now. */
void sc_tab_set_up(ScTab *tab);
cJSON *sc_tab_screen(const ScTab *tab);
/* In tab_requests.c: for a new tab, before each load, and for each of its events. */
void sc_tab_watch_workers(ScTab *tab);
void sc_tab_prepare_requests(ScTab *tab, const ScLoad *load, const ScUrl *url);
void sc_tab_request_event(ScTab *tab, const char *method, const cJSON *params);
/* In tab_sockets.c: for a new tab that is offline, and for each event. */
void sc_tab_play_sockets(ScTab *tab);
void sc_tab_socket_event(ScTab *tab, const char *method, const cJSON *params);
