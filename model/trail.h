/* The steps that brought a page into a state, and the sentences that reports have for them. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Each has a row in trail.c. */
typedef enum {
    /* The steps of a recording. */
    SC_VERB_NAVIGATE,
    SC_VERB_CLICK,
    SC_VERB_DOUBLE_CLICK,
    SC_VERB_HOVER,
    SC_VERB_CHANGE,
    SC_VERB_SCROLL,
    SC_VERB_KEY_DOWN,
    SC_VERB_KEY_UP,
    SC_VERB_WAIT_FOR_ELEMENT,
    SC_VERB_WAIT_FOR_EXPRESSION,
    SC_VERB_WAIT_FOR_URL,
    SC_VERB_SET_VIEWPORT,
    SC_VERB_EMULATE_NETWORK,
    SC_VERB_CLOSE,
    /* What sitecheck does by itself when it explores a page. */
    SC_VERB_PRESS,
    SC_VERB_FOLLOW,
    SC_VERB_TYPE,
    SC_VERB_CHOOSE,
    SC_VERB_SUBMIT,
    SC_VERB_HOVER_OVER,
    SC_VERB_DISMISS, /* Closes what the target opens, by a control of its own. */
    SC_VERB_ESCAPE,
    SC_VERB_TAB,
    SC_VERB_BACK,
    /* Only in trails. */
    SC_VERB_OMITTED, /* The first `value` steps of the long recording `target`. */
    SC_VERB_UNKNOWN, /* A later release stored it. `target` is its whole sentence. */
} ScVerb;

typedef struct {
    ScVerb verb;
    const char *target; /* What it is done to, or NULL. */
    bool is_named;      /* The target is a name that a person sees, and no selector, key or address. */
    const char *value;  /* For a verb whose sentence has one. */
} ScTrailStep;

/* A list for SC_EACH that owns its strings. It is never empty: NULL stands for no steps, and every function
 * accepts that. */
typedef struct {
    ScTrailStep *data;
    guint len;
} ScTrail;

/* Its name in JSON, such as "press". Those of a recording's steps are the Recorder's. */
const char *sc_verb_name(ScVerb verb);
/* SC_VERB_UNKNOWN for any other text. */
ScVerb sc_verb_parse(const char *name);

/* Adds a copy of `step`, and returns the trail, which is new if `trail` was NULL. */
ScTrail *sc_trail_append(ScTrail *trail, ScTrailStep step);
/* Likewise, for the step that a stored report has this sentence for. */
ScTrail *sc_trail_append_stored(ScTrail *trail, const char *sentence);
void sc_trail_free(ScTrail *trail);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScTrail, sc_trail_free)

bool sc_trail_equal(const ScTrail *a, const ScTrail *b);

/* Whether sitecheck chose these steps itself, and did not take them from a recording. */
bool sc_trail_is_explored(const ScTrail *trail);

/* What the JSON report calls the explored action with which the trail ends, such as "close". */
const char *sc_trail_action(const ScTrail *trail);

char *sc_trail_sentence(const ScTrailStep *step);
/* The last step of an explored trail as the subject of a message: `Pressing "Menu"`. */
char *sc_trail_doing(const ScTrail *trail);
/* All its sentences, with `separator` between them. NULL for no steps. */
char *sc_trail_text(const ScTrail *trail, const char *separator);
