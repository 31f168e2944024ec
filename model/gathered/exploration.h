/* A page's controls, the actions that were tried on them, and their outcomes. */
#pragma once

#include "model/page.h"

/* The name of the record's section. */
#define SC_FACT_EXPLORATION "exploration"

typedef struct ScFacts ScFacts;

/* What a control is listed for. One element may be listed for several. See inject/action/uses.js. */
typedef enum {
    SC_USE_PRESS, /* Links too. */
    SC_USE_SEARCH,
    SC_USE_CHOICE,
    SC_USE_FORM,
    SC_USE_HOVER,
    SC_USE_PAGE,
} ScUse;

extern const char *const sc_use_names[];

typedef struct ScControl {
    ScUse use;
    const char *name;    /* As a person would call it. */
    const char *label;   /* The name without its numbers. */
    int nth;             /* Among those with that label. */
    const char *kind;    /* Equal for like controls, also across pages. */
    const char *address; /* Where it sends; for one without words, also what its icon is called. */
    const char *selector;
    int uid;           /* As in ScDrawn. One that a press revealed may be of another load. */
    const char *link;  /* If it is a link to another page: that page. */
    int opener_number; /* Of the control whose press revealed it, or 0. */
    int turn;          /* Lower ones are pressed first. */
    bool disabled;
    bool barred;   /* By --no-press. */
    bool current;  /* It is the chosen one of its group, so that pressing it may rightly do nothing. */
    bool on_phone; /* Only a narrow window shows it. */
    bool shared;   /* It is in the header, the navigation or the footer. */
    int record;    /* If it is in an item of a list: how many items come before that. */
    bool listens;  /* A handler or a style is known to wait for its use. */
    int region;    /* Equal for the controls of one part of the page. */

    /* The reader works these out. */
    int number; /* Its place in the page's list, from 1. */
    const struct ScControl *opener;
    const struct ScAttempt *last_attempt;

    /* model/pairing/controls.c keeps these. */
    struct ScControl *peer;
    bool is_peer_unsure; /* It may be only a neighbour of the right one. */
    guint paired_among;  /* How many controls both sites had listed by then. */
} ScControl;

/* What came into view, left it, or moved in it. */
typedef struct {
    int count;        /* Of texts, pictures and fields. */
    GPtrArray *texts; /* const char *: the first of the texts. */
} ScChanges;

typedef enum {
    SC_ASKED_FILE,
    SC_ASKED_DATA, /* By a script or a form, or over a socket. */
    SC_ASKED_BEACON,
    SC_ASKED_DOCUMENT, /* For the tab, a frame or a new window. */
    SC_ASKED_ROUTE,    /* Another address for the same document. */
} ScAskedFor;

/* Ends the value of a request's field that was cut short. It is the whole of one that could not be read. */
#define SC_UNREAD "…"

typedef struct {
    ScAskedFor kind;
    const char *method; /* NULL if it never became an HTTP request of the page. */
    const char *url;    /* Empty for a message. */
    GArray *fields;     /* ScTag: of its query and its body. */
    bool is_held;
    bool is_late; /* It came after the action was interrupted. */
} ScAsked;

/* A list of records, as the texts (const char *) of its first items. */
typedef struct {
    GPtrArray *before, *after;
    bool is_gone; /* Its box went too. */
} ScListChange;

/* One property of a control other than the target. */
typedef struct {
    const char *property; /* "checked", "disabled", "options" or "value" */
    const char *label;
    int was; /* A hash of it before the action. */
    bool changed;
} ScControlState;

typedef struct {
    const char *name, *label; /* Either may be empty. */
    int was;                  /* A hash of the text that it arrived with, or 0. */
    bool is_blank;            /* It arrived so. */
    const char *value;        /* That we gave it. Empty if none, or if a request cannot show it. */
    const char *kept;         /* What it had after that was typed, or NULL. */
    bool is_left;             /* It could not be filled in. */
} ScFormField;

/* What came of filling in a form, or of only pressing its button. */
typedef struct {
    GArray *fields;         /* ScFormField, of all its steps. */
    GPtrArray *later_texts; /* const char *: what its later steps showed, and the names of their fields. */
    bool is_empty;
    bool is_pressed;  /* Its button could be. */
    bool is_answered; /* A press changed what the page shows. */
    bool is_refused;  /* After the last press, a field was marked as wrong. */
    bool is_gone;     /* Its fields went out of sight. */
    bool is_finished; /* No further step was left to try. */
} ScFormResult;

/* Whether an action that has an aim of its own, such as closing a dialog, got there. */
typedef enum {
    SC_AIM_UNKNOWN,
    SC_AIM_REACHED,
    SC_AIM_MISSED,
} ScAimResult;

/* A control that Tab reached, or passed over. */
typedef struct {
    const char *label;
    bool is_reached;
    const char *name, *selector; /* Only of one that it passed over. */
} ScTabStop;

/* What came of one action. */
typedef struct {
    ScChanges came, went, moved;
    /* A visitor sees that something happened: by those, or by scrolling, a brief message or a refused form.
     * It does not count that something went which only an earlier action had brought. */
    bool shows;
    bool showed_expected; /* Before the action, the page already had the text that was expected of it. */
    GArray *requests;     /* ScAsked, without those that the page makes by itself. */
    GPtrArray *prompts;   /* const char *: what it asked of the browser, such as a dialog or a download. */
    const char *address;  /* That it led to, or NULL. */
    bool is_routed;       /* The same document now shows another page. */
    bool leads_on;        /* It changed the address, left the document, or kept the page busy for good. */
    const char *focus;    /* The selector of what has it, or NULL. */
    const char *value;    /* That was typed or chosen, or NULL. */
    const char *alert;    /* The text of its last alert(), or NULL. */
    ScFormResult form;
    ScAimResult aim;
    bool has_other_way; /* A press shows what a hover is meant to. Only a careful attempt tries that. */
    bool has_opened;    /* A dialog or a menu. */
    GArray *stops;      /* ScTabStop */
    GArray *lists;      /* ScListChange. One that the action brought has nothing `before`. */
    GArray *states;     /* ScControlState. Only a careful attempt lists those that stayed as they were. */
    int shown_before;   /* A hash of the page's texts. */
    int new_controls;   /* How many came into view. */
    int fields_left;    /* Of a form: those that were not filled in. */
    bool is_restless;   /* While it was left alone, the page changed by itself. */

    bool held_write;
    bool is_interrupted; /* The page learnt of something that we stopped, so what followed is our doing. */
    const char *failed_write; /* One that was let through to the preview, and how it failed. Or NULL. */
    bool hung;
    bool crashed;
    /* The requests and errors up to the end or the interruption, and the document if that changed. Or NULL.
     */
    ScFacts *after;
    const ScFacts *state; /* In its place, once it is one of the page's states. */
    ScFacts *idle;        /* Those of a wait before the action, or NULL. */
} ScOutcome;

/* One try of one action. */
typedef struct ScAttempt {
    const char *verb_name;
    int control_number;
    const char *value;
    ScVariant variant; /* Its steps end with this action. */
    bool explores;     /* The controls that it revealed were listed. */
    bool is_careful;   /* It was made alone, on a fresh page that was first watched for a while. */
    bool is_audited;   /* `outcome.after` has all that the page rules need. */
    ScOutcome outcome;
    ScFacts *fresh_load; /* Of the outcome's address, if the route to it seemed to fail. Or NULL. */

    /* The reader works these out. */
    int index;
    ScVerb verb;
    const ScControl *control;
    const struct ScAttempt *earlier; /* On the same control, or NULL. */
} ScAttempt;

typedef struct {
    GPtrArray *controls; /* ScControl *: of the page as it loaded, then those that actions revealed. */
    GPtrArray *attempts; /* ScAttempt *, in the order in which they were made. */
    int left[SC_LEFT_COUNT];
    bool has_history_state; /* As most routers leave. */
    const ScFacts *page;    /* That it belongs to. */
} ScExploration;

/* NULL if the page's controls were not listed. Accepts NULL. */
const ScExploration *sc_exploration_of(const ScFacts *facts);

/* The state that `steps` lead to, in the window that shows `control`. */
ScVariant sc_control_variant(const ScControl *control, const ScTrail *steps);

/* The attempt that counts, which is the last. NULL if there is none, or if `control` is NULL. */
const ScAttempt *sc_attempt_find(const ScControl *control, ScVerb verb);

/* The ScAttempt * that count, in the order in which one tab alone would first have tried their actions. */
GPtrArray *sc_exploration_results(const ScExploration *exploration);

/* Whether the action gets a tab of its own, since it would need a fresh load anyway. */
bool sc_verb_is_tried_apart(ScVerb verb, const ScControl *control);

/* A search form's results are another document, to which the tab itself may not go. */
bool sc_attempt_leads_to_results(const ScAttempt *attempt);

typedef enum {
    SC_EFFECT_SHOWS = 1 << 0,
    SC_EFFECT_ASKS = 1 << 1,  /* A request, a pop-up, or one of the browser's own dialogs. */
    SC_EFFECT_LEADS = 1 << 2, /* To another address. */
    /* These two may follow any action, whether its own handler runs or not. */
    SC_EFFECT_CLOSES = 1 << 3, /* What an earlier action opened. */
    SC_EFFECT_BEACON = 1 << 4,
} ScEffect;

/* Sums an outcome up, as ScEffect bits. */
unsigned sc_outcome_effects(const ScOutcome *outcome);

/* One of the texts that came, and long enough to tell. Or NULL. */
const char *sc_outcome_sample(const ScOutcome *outcome);

/* An address that was asked for with `undefined` as a segment, or NULL. */
const char *sc_outcome_broken_address(const ScOutcome *outcome);

/* Whether it has other items, or another order. One item's new text is not that. */
bool sc_list_has_changed(const ScListChange *list);
/* The first of the outcome's lists that was there before and has changed, or NULL. */
const ScListChange *sc_outcome_changed_list(const ScOutcome *outcome);

/* Whether only its `aim` and its `stops` say how it went, and not what came or went meanwhile. */
bool sc_attempt_is_judged_by_aim(const ScAttempt *attempt);

/* Whether a later step of one of the page's forms showed the text, or a field of that name. Accepts NULL. */
bool sc_later_step_shows(const ScExploration *exploration, const char *text);

/* Whether `attempt` did nothing, where the reference's did something. */
bool sc_attempt_seems_dead(const ScAttempt *attempt, const ScAttempt *reference);
