/* Keeps a tab that is being pressed from changing anything on a server. One guard watches all of a browser's
 * requests, since a tab's own session sees neither those of pop-ups and workers nor those that outlive it. */
#pragma once

#include "cdp/connection.h"
#include "crawler/settings.h"

typedef struct ScGuard ScGuard;
/* One tab in the guard's care. */
typedef struct ScWard ScWard;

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
    void *data;
} ScWardHandlers;

/* Must precede the browser's first page: the requests of a page that is already there cannot be stopped. */
ScGuard *sc_guard_new(ScConnection *connection, const ScLoadSettings *settings);
/* After its wards. */
void sc_guard_free(ScGuard *guard);

/* Copies the tab's ids. Without a guard, gives NULL, which the next two accept. */
ScWard *sc_ward_new(ScGuard *guard, const char *context, const char *frame, const char *session);
/* What an armed tab still sends after this is held back too. */
void sc_ward_free(ScWard *ward);
void sc_ward_event(ScWard *ward, const char *method, cJSON *params);

/* Before the tab loads a page that will be pressed. The tab cannot be used for another. False if this
 * browser cannot be guarded. */
bool sc_ward_prepare(ScWard *ward, const ScWardHandlers *handlers);

/* Begins to hold back writes, for good. */
void sc_ward_arm(ScWard *ward);
/* Whether the browser has confirmed all of that. Until then nothing may be pressed. */
bool sc_ward_is_armed(const ScWard *ward);
