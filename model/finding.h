/* A finding: one fault on one page. */
#pragma once

#include "model/gathered/screen.h"
#include "model/trail.h"

typedef enum {
    SC_SEVERITY_INFO,
    SC_SEVERITY_WARNING,
    SC_SEVERITY_ERROR,
    SC_SEVERITY_NEVER, /* Above every finding: a value for --fail-on only. */
} ScSeverity;

typedef enum {
    SC_STATE_NEW,
    SC_STATE_EXISTING,
    SC_STATE_FIXED,
    SC_STATE_IGNORED,
    SC_STATE_COUNT,
} ScState;

/* The state in which a page was seen. Both are NULL for the page as it loaded. */
typedef struct {
    const char *viewport; /* "phone" or "tablet" */
    const ScTrail *steps; /* What was done first. */
} ScVariant;

/* The place in the site's source to look at. */
typedef struct {
    const char *file; /* A path from a source map, or the URL of a served file. NULL if no place is known. */
    unsigned line;    /* From 1, as is the column. */
    unsigned column;
    bool is_on_reference; /* The preview lost what is there, so it is a place in the reference's source. */
} ScLocation;

/* The strings belong to the run. */
typedef struct {
    const char *id;   /* Of its cause, on every run, host and build. NULL until the run is finished. */
    const char *root; /* The id of the finding that explains it. Its own, or NULL, if there is none. */
    const char *rule;
    ScSeverity severity;
    ScState state;
    const char *page;               /* The `url` of one of the run's pages. */
    const char *subject;            /* The URL or thing at fault; may be empty, never NULL. */
    const char *cause;              /* What findings of one cause share, if their subjects differ. Or NULL. */
    const char *message;            /* One line; it does not repeat a subject that is a URL. */
    const char *selector;           /* Or NULL. " >>> " enters a shadow root or a frame. */
    const char *reference_selector; /* The same element on the reference, where it was compared. Or NULL. */
    const char *source;             /* URL:line of the script at fault, or NULL. */
    const char *detail;             /* Longer evidence, such as lost text or an overlay's message, or NULL. */
    const char *parts;              /* See checks/check.h. Or NULL. Never stored. */
    const char *clues;              /* See checks/roots/clues.h. Or NULL. Only a shard stores them. */
    const char *seen;   /* See checks/triage/ids.c. It comes with the id; older reports lack it. */
    const char *reason; /* Why it was accepted, or NULL. */
    bool accepted;      /* It is ignored because its cause was accepted on its page. */
    ScLocation location;
    ScVariant variant; /* The first state that showed it. */
    ScScreen screen;   /* On which the pass look saw it. Only `is_dark` is stored. */

    /* What its location is found from. Neither is stored, and either may be NULL. */
    const char *stack;     /* See ScLogEntry. */
    const char *complaint; /* See checks/look/complaint.h. */

    /* What a rule tells triage. None of it is stored. */
    bool is_confirmed;    /* Only actions show it, and they have been repeated. */
    const char *elements; /* For SC_SAME_ELEMENT: the uids of all that it is about, one a line. */
    bool lacks_a_file; /* For SC_SAME_LOAD: the page loaded without a script or stylesheet that it needs. */
    bool is_note;      /* A lesser form of its rule. For a pair rule, --severity leaves it alone. */
    bool is_on_reference; /* A pair rule saw the same fault on the same element there, or a shard found it
                             old. */
    bool for_review;      /* A warning in `gate`, whatever its rule. A merge sets it again. */
} ScFinding;

/* Its root, or else its id. */
const char *sc_finding_root(const ScFinding *finding);

bool sc_variant_is_loaded(ScVariant variant);
/* The screen that shows it, after its steps if it has any. */
ScScreen sc_finding_screen(const ScFinding *finding);
/* Whether only some pages are drawn on that screen, and in loads of their own: a tablet's or a dark one. */
bool sc_finding_is_on_sampled_screen(const ScFinding *finding);

const char *sc_severity_name(ScSeverity severity);
const char *sc_state_name(ScState state);

/* Both ignore letter case, and return false for an unknown name. */
bool sc_severity_parse(const char *name, ScSeverity *severity);
bool sc_state_parse(const char *name, ScState *state);
