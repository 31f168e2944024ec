/* Performs an action: finds its target, gives real input, and observes what comes of it. Exploring, signing
 * in and journeys all come down to this. */
#pragma once

#include "browser/visit/step.h"

/* How closely an action is observed. Anything but the first needs a tab whose guard has
 * sc_outcome_handlers. */
typedef enum {
    SC_WATCH_NONE, /* The action is over with its input, and its outcome is only whether it could be done. */
    SC_WATCH_EFFECTS,
    SC_WATCH_CAREFULLY, /* The timers that the page has set by itself are paused for the action. */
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
    const char *value;    /* To type. For a listed control only a wish: its script takes one that suits. */
    bool is_secret;

    int patience_ms;    /* How long the target may take to become usable. */
    bool follows_page;  /* The target may be in a later document. Otherwise a new one ends the action. */
    bool must_navigate; /* It is over only once it has led to another address. */
    ScWatch watch;
    bool idles;    /* Leave the page alone for a moment first, to learn what it does by itself. */
    int linger_ms; /* If nothing seems to come of it, wait this much longer, and for its own timers. Or 0. */
    bool lists_revealed;  /* Fill the performer's `revealed`. */
    const char *expected; /* A text that it should bring, for the outcome's `showed_expected`. */
    bool expects_list;    /* It lingers until a list has changed, whatever else comes. */
} ScAction;

/* The document that has an action's target. The page's `frame_world` is its isolated world. */
typedef struct {
    char
        *window_id; /* The protocol's id of the action's `window`. While it is set, that is not looked for. */
    bool is_local;  /* That id is of a frame in the tab's own process. */
    char *document; /* Its object's id in the page's own world, or NULL if it is not there. */
    const char *session;  /* In which that id holds, and to which input goes. NULL for the tab's. */
    double x, y;          /* Of the document's corner, as that input counts. */
    GHashTable *sessions; /* By the id of their target. */
} ScFrame;

/* In CSS pixels from the corner of the viewport. */
typedef struct {
    double x, y;
} ScPointer;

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

/* Copies `action`, and calls `resume` once `performer` has the result. A page that hangs, and a secret that
 * may not be typed, fail `step` instead. */
void sc_perform(ScStep *step, ScPerformer *performer, const ScAction *action, ScStepFunc *resume);

/* Whether it is done to a page, and not to the tab. */
bool sc_verb_needs_page(ScVerb verb);

/* Frees what it holds, and makes it as new. */
void sc_performer_clear(ScPerformer *performer);

/* Waits for what input has set off: requests, timers, a new document. It does not scroll the same document.
 * To read only the requests and console entries that follow the input, call sc_live_page_mark before it. */
extern const ScStepKind sc_step_settle_input;

/* Why no secret may be typed into a form at the address `here` that is sent to `action` (or NULL), and what
 * to do about it. NULL if it may. */
char *sc_page_refuse_secret(const ScLivePage *page, const char *here, const char *action);
