/* A page's controls, and what came of pressing them. The strings belong to the page's facts. */
#pragma once

#include "model/facts.h"

/* The name under which facts keep an ScPressing. */
#define SC_FACT_PRESSING "pressing"

typedef struct ScControl {
    const char *name;    /* As a person would call it. */
    const char *label;   /* The name without its numbers. */
    int nth;             /* Among those with that label. */
    const char *kind;    /* Equal for like controls, also across pages. */
    const char *address; /* Where it sends; for one without words, also what its icon is called. */
    const char *selector;
    int uid;                        /* As in ScDrawn. One that a press revealed may be of another load. */
    const char *link;               /* If it is a link to another page: that page. */
    const struct ScControl *opener; /* The control whose press revealed it, or NULL. */
    int turn;                       /* Lower ones are pressed first. */
    bool is_explored; /* What it reveals is pressed too: it is the first of its kind that is chosen. */
    bool disabled;
    bool barred;   /* By --no-press. */
    bool current;  /* It is the chosen one of its group, so that pressing it may rightly do nothing. */
    bool on_phone; /* Only a narrow window shows it. */
} ScControl;

typedef enum {
    SC_EFFECT_SHOWS = 1 << 0,
    SC_EFFECT_ASKS = 1 << 1,  /* A request, a pop-up, or one of the browser's own dialogs. */
    SC_EFFECT_LEADS = 1 << 2, /* To another address. */
    /* These two may follow any press, whether its own handler runs or not. */
    SC_EFFECT_CLOSES = 1 << 3, /* What an earlier press opened. */
    SC_EFFECT_BEACON = 1 << 4,
} ScEffect;

typedef struct {
    const ScControl *control;
    ScTrail *steps;
    unsigned effects;
    int came, went;     /* How many texts, pictures and fields. */
    int gist;           /* Equal if the same words came. */
    const char *sample; /* One of the texts that came, or NULL. */
    bool is_cut;        /* We held back a write. */
    bool held;          /* The page learnt of something that we stopped. `after` ends there. */
    bool hung;
    bool crashed;
    bool careful;             /* It was pressed alone, on a fresh page that was first watched for a while. */
    bool was_shown;           /* Then: the page already showed the `sample` of the reference's press. */
    bool is_audited;          /* `after` is a state for the page rules. */
    const char *mistake;      /* An address that was asked for with `undefined` in it, or NULL. */
    const char *lead;         /* The address that it led to, or NULL. */
    const char *failed_write; /* One that was let through to the preview, and how it failed. Or NULL. */
    bool is_routed;           /* The same document now shows that page. */
    ScFacts *after;           /* Its requests and console, and the document if that changed. Or NULL. */
    ScFacts *idle;            /* If it is careful: the requests and console of the wait before it. */
    ScFacts *afresh;          /* A load of `lead`, if a routed press seemed to fail. Or NULL. */
} ScPress;

typedef struct {
    GPtrArray *controls; /* ScControl *: of the page as it loaded, then those that presses revealed. */
    GPtrArray *presses;  /* ScPress * */
    unsigned left[SC_LEFT_COUNT];
    bool has_history_state; /* As most routers leave. */
    const ScFacts *page;    /* That it belongs to. */
    GData *caches;          /* What model/pairing/ has worked out. */
} ScPressing;

/* Adds an empty one to `facts`. */
ScPressing *sc_pressing_put(ScFacts *facts);
/* NULL if the page's controls were not listed. Accepts NULL. */
ScPressing *sc_pressing_of(const ScFacts *facts);

void sc_press_free(ScPress *press);

/* The state that `steps` lead to, in the window that shows `control`. */
ScVariant sc_control_variant(const ScControl *control, const ScTrail *steps);

/* NULL if `control` is, or was not pressed. */
ScPress *sc_pressing_find(const ScPressing *pressing, const ScControl *control);

/* Whether `press` did nothing, where the reference's did something. */
bool sc_press_seems_dead(const ScPress *press, const ScPress *reference);
