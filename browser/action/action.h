/* An action, and the one who performs it. Exploring, signing in and journeys all come down to these. */
#pragma once

#include "browser/action/frame.h"
#include "browser/action/input.h"

/* How closely an action is observed. Anything but the first needs a tab whose guard has the handlers of
 * outcome.h. */
typedef enum {
    SC_WATCH_NONE, /* The action is over with its input, and its outcome is only whether it could be done. */
    SC_WATCH_EFFECTS,
    SC_WATCH_CAREFULLY, /* The page is first left alone for a moment, to learn what it does by itself. */
} ScWatch;

/* The pointers are borrowed. */
typedef struct {
    ScVerb verb;
    /* The target is a listed control, to which the way is cleared: banners are closed, its menu is opened. */
    const ScControl *control;
    /* Or else these say what it is: the fields of a Recorder's step, or "signIn" for a part of that form. */
    const cJSON *details;
    const ScUrl *window;  /* The pop-up, or the other site's frame, that has the target. NULL for the tab. */
    const ScUrl *address; /* To open, or to wait for. */
    const char *value;    /* To type. */
    bool is_secret;

    int patience_ms;    /* How long the target may take to become usable. */
    bool follows_page;  /* The target may be in a later document. Otherwise a new one ends the action. */
    bool must_navigate; /* It is over only once it has led to another address. */
    ScWatch watch;
    bool lingers;         /* If nothing seems to come of it, wait a while longer. */
    bool lists_revealed;  /* Fill the performer's `revealed`. */
    const char *expected; /* A text that it should bring, for the outcome's `showed_expected`. */
} ScAction;

/* Lasts from one action of a visit to the next, and outlives the visit. Start with zeroes. */
typedef struct {
    /* The owner may set these. */
    const char *user, *password; /* Typed into a field for a name or a password, in place of the value. */
    bool withholds_secrets;      /* The actions' own are for another site. */
    const ScUrl *forbidden;      /* A site on which nothing may be done, besides the other of the two. */

    /* The result of the last action. */
    char *problem;  /* Why it could not be done, or NULL. */
    bool has_left;  /* It was cut short, because its document is gone. */
    cJSON *outcome; /* From the input on, if it is watched: an ScOutcome, without these two. */
    ScFacts *after, *idle;
    cJSON *revealed; /* The controls that it brought into view, or NULL. */

    /* What actions have done to the tab. */
    ScRisk risk; /* The highest of the controls that were pressed, for which the guard now holds back. */
    int width, height; /* Of the window, if an action has set it. */
    bool is_offline;

    /* The rest is private to this folder. */
    ScLivePage *page;
    ScAction action;
    ScFrame frame;
    ScPointer pointer;
    cJSON *field;       /* What kind of field the target is. */
    char *stamp;        /* Of the document before the action: see inject/action/approach.js. */
    unsigned modifiers; /* The keys that are down. */
    gint64 until_ms;
    GHashTable *polled; /* The addresses, without queries, that the page asked for by itself. Or NULL. */
    bool has_effect, is_interrupted;
} ScPerformer;
