/* Tells from what a page shows whether its visitor is signed in. */
#pragma once

#include "browser/steps/steps.h"
#include "model/facts.h"
#include "model/json.h"

typedef enum {
    SC_SIGN_PASSWORD = 1,     /* It asks for one. */
    SC_SIGN_SENT_AWAY = 2,    /* To another site, or to a sign-in page. */
    SC_SIGN_REFUSED = 4,      /* It answers 403 or 404. */
    SC_SIGN_UNAUTHORIZED = 8, /* It answers 401, or one of its own requests 401 or 403. */
    SC_SIGN_OFFERS_SIGN_IN = 16,
    SC_SIGNS_OUT = 31, /* All of the above. */
    SC_SIGN_OFFERS_SIGN_OUT = 32,
    SC_SIGN_PROOF = 64, /* It shows what --signed-in names. */
} ScSign;

typedef struct {
    unsigned signs;    /* ScSign bits. */
    GHashTable *texts; /* The set of its controls' names, and of the openings of its paragraphs. */
} ScMarks;

/* From the answer of js/session/marks.js, which the facts keep as SC_FACTS_MARKS, and from the load. */
ScMarks *sc_marks_new(const ScFacts *facts);
void sc_marks_free(ScMarks *marks);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScMarks, sc_marks_free)

/* One page, as it is to a visitor who is signed out and to one who is signed in. Either may be NULL. */
typedef struct {
    ScMarks *out;
    ScMarks *in;
    bool needs_proof;
} ScWitness;

typedef enum {
    SC_CHANGE_NONE,
    SC_CHANGE_TEXT,    /* Which time or chance may explain too. */
    SC_CHANGE_CERTAIN, /* Only signing in does that. */
} ScChange;

/* What signing in changed. */
ScChange sc_witness_change(const ScWitness *witness);

/* Whether a later load of the witness's page is signed in. */
bool sc_witness_confirms(const ScWitness *witness, const ScMarks *marks);

/* Whether a page, which may be any of the site's, shows by itself that it was loaded signed in. */
bool sc_witness_vouches_for(const ScWitness *witness, const ScMarks *marks);

/* Whether something went wrong on the page that the end of a session could explain. */
bool sc_facts_show_trouble(const ScFacts *facts);
