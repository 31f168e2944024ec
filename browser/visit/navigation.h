/* Follows a tab's main frame through its redirects to the document that stays. */
#pragma once

#include "model/facts.h"

#include <cJSON.h>

#define SC_MAX_DOCUMENTS 10

typedef struct ScNavigation ScNavigation;

typedef enum {
    SC_NAVIGATION_OTHER,     /* The event is not about the main frame's document. */
    SC_NAVIGATION_PROGRESS,  /* Nothing to act on. */
    SC_NAVIGATION_DOCUMENT,  /* A new HTML document replaced the last. */
    SC_NAVIGATION_DOM_READY, /* Its DOMContentLoaded has fired. */
    SC_NAVIGATION_ENDED,     /* There will be no document: a failure, a file, or an answer with no body. */
} ScNavigationChange;

ScNavigation *sc_navigation_new(const char *frame, const ScUrl *url);
void sc_navigation_free(ScNavigation *navigation);

ScNavigationChange sc_navigation_event(ScNavigation *navigation, const char *method, const cJSON *params,
                                       gint64 now_ms);

/* Whether the current document is about to be replaced. */
bool sc_navigation_is_leaving(const ScNavigation *navigation, gint64 now_ms);

/* From here on, a script that changes the address is following our scrolling, not redirecting. */
void sc_navigation_fix_address(ScNavigation *navigation);

/* Forgets how the current document was reached, so that the next to come is no redirect, and no loop. */
void sc_navigation_forget_way(ScNavigation *navigation);

const ScUrl *sc_navigation_url(const ScNavigation *navigation);
int sc_navigation_status(const ScNavigation *navigation);
/* Whether its CSP is a sandbox, in which no timer or event handler of ours runs either. */
bool sc_navigation_forbids_scripts(const ScNavigation *navigation);
bool sc_navigation_asks_refresh(const ScNavigation *navigation);

/* Adds the section "load". */
void sc_navigation_record(const ScNavigation *navigation, ScFacts *facts);
