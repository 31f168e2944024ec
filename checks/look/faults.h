/* One drawing of a page under review, beside the reference's if there is one, and the faults found in it. */
#pragma once

#include "checks/look/scene/aspects.h"
#include "checks/look/scene/scene.h"
#include "model/facts.h"
#include "model/pairing/peers.h"

/* In the order in which they get to explain an element. */
typedef enum {
    SC_LOOK_SIDEWAYS,
    SC_LOOK_COVERED,
    SC_LOOK_INVISIBLE,
    SC_LOOK_DISTORTED,
    SC_LOOK_VIEWPORT,
    SC_LOOK_HIDDEN, /* From here on they need a reference. */
    SC_LOOK_LANDMARK,
    SC_LOOK_CONTROL,
    SC_LOOK_LAYOUT,
    SC_LOOK_STYLE,
    SC_LOOK_CHANGED,
    SC_LOOK_KIND_COUNT,
} ScFaultKind;

/* One cause, and the elements that show it. */
typedef struct ScFault {
    ScFaultKind kind;
    char *key;              /* Tells it from the other causes of its kind. */
    GArray *members;        /* int: elements of the preview, or for what is gone, of the reference. */
    int culprit;            /* The element to point at, on the same side. At first it is the first member. */
    char *reason;           /* Without a `message`, what follows the names of its members. */
    const ScAspect *aspect; /* For a change of style, or NULL. */
    char *subject, *message;
    char *cause;               /* The same on every page that shows it, where the subject is not. Or NULL. */
    const struct ScFault *old; /* The same fault on the reference, or NULL. */
    bool is_dropped;           /* Another fault explains it. */
} ScFault;

typedef struct ScReview {
    ScScene *now;
    ScScene *before; /* NULL without a reference, and so are the next two. */
    const ScPeers *peers;
    struct ScReview *earlier; /* Of the reference by itself. It owns `before`. */
    const ScFacts *pressed;   /* The load of this page on which controls were pressed, or NULL. */
    GPtrArray *faults;        /* ScFault */
    GPtrArray *faults_of[SC_LOOK_KIND_COUNT]; /* The same, by their kind. */
    GHashTable *by_key;
    GHashTable *guesses;       /* For sc_review_guess_way_to. */
    GHashTable *excused;       /* The name of each excuse that was used, to the name of its first element. */
    const ScFault **explained; /* For each element of `now`: the fault that it is a member of. */
    bool has_read_presses;     /* Each `is_shown_by_press` of `now` is set. */
    bool *is_accounted_for;    /* For each of `before`: no other rule is to miss it. */
} ScReview;

/* Adds an element to the fault of that kind and key, which is made if need be. */
ScFault *sc_review_add(ScReview *review, ScFaultKind kind, const char *key, int member);
/* An excuse is the reason why a difference is not reported, or NULL. Notes it for that element of `scene`,
 * and returns whether there is one. */
bool sc_review_excuse(ScReview *review, const ScScene *scene, int index, const char *excuse);
/* The element's peer on the reference, unless either is left out. */
int sc_review_peer(const ScReview *review, int index);
/* Whether it is neither left out, nor explained by a rule that came earlier. */
bool sc_review_is_unreported(const ScReview *review, int index);
/* Whether a fault that the reference does not have is shown by this element or one around it. */
bool sc_review_is_within_fault(const ScReview *review, int index);
/* Whether the page has a fault that the reference does not, and that is more than a control less. */
bool sc_review_is_broken(const ScReview *review);
/* Whether nothing that a script or a template would set differs from the reference, on it or around it. */
bool sc_review_has_same_markup(const ScReview *review, int index);
/* Whether the reference has this element put away, and only a stylesheet shows it now. */
bool sc_review_css_shows_anew(const ScReview *review, int index);
/* Notes that the reference's element, and all inside it, is not to be reported as lost by another rule. */
void sc_review_account_for(ScReview *review, int before);

static inline int sc_fault_first(const ScFault *fault)
{
    return g_array_index(fault->members, int, 0);
}

static inline bool sc_fault_is_of_reference(const ScFault *fault)
{
    return fault->kind == SC_LOOK_LANDMARK || fault->kind == SC_LOOK_CONTROL;
}

/* The one that its members are elements of. */
static inline const ScScene *sc_fault_scene(const ScReview *review, const ScFault *fault)
{
    return sc_fault_is_of_reference(fault) ? review->before : review->now;
}

static inline bool sc_fault_is_new(const ScFault *fault)
{
    return fault != NULL && fault->old == NULL && !fault->is_dropped;
}
