/* Tells from what a page shows whether its visitor is signed in. */
#pragma once

#include "model/facts.h"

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
} ScSessionSigns;

/* From the answer of inject/session/signs.js, which the facts keep as SC_FACTS_SESSION, and from the load. */
ScSessionSigns *sc_session_signs_new(const ScFacts *facts);
void sc_session_signs_free(ScSessionSigns *seen);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScSessionSigns, sc_session_signs_free)

/* One page, as it is to a visitor who is signed out and to one who is signed in. Either may be NULL. */
typedef struct {
    ScSessionSigns *out;
    ScSessionSigns *in;
    bool needs_proof;
} ScSamplePage;

typedef enum {
    SC_PAGE_CHANGE_NONE,
    SC_PAGE_CHANGE_TEXT,    /* Which time or chance may explain too. */
    SC_PAGE_CHANGE_CERTAIN, /* Only signing in does that. */
} ScPageChange;

/* What signing in changed. */
ScPageChange sc_sample_page_change(const ScSamplePage *sample);

/* Whether a later load of the sample page is signed in. */
bool sc_sample_page_confirms(const ScSamplePage *sample, const ScSessionSigns *seen);

/* Whether a page, which may be any of the site's, shows by itself that it was loaded signed in. */
bool sc_sample_page_vouches_for(const ScSamplePage *sample, const ScSessionSigns *seen);
