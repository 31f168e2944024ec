/* Gets into one site: signs in if there is a way to, and finds out whether that worked and still holds. */
#pragma once

#include "browser/pool/loader.h"
#include "explorer/session/signs.h"

typedef struct ScSignIn ScSignIn;

/* The pointers are borrowed. */
typedef struct {
    ScLoader *loader;
    const ScSite *site; /* Signing in replaces its cookies and stores. */
    const ScLogin *login;
    const ScSite *checked; /* To which the address of `login` refers. */
    bool is_reference;
    const char *host_alias;
    GPtrArray *secrets; /* Gains the session's tokens. */
} ScSignInSettings;

/* `refusal` is NULL if we are in. Otherwise it says why not, and what to do. */
typedef void ScSignInFunc(const char *refusal, void *data);

ScSignIn *sc_sign_in_new(const ScSignInSettings *settings, ScSignInFunc *on_done, void *data);
void sc_sign_in_free(ScSignIn *sign_in);

bool sc_sign_in_is_possible(const ScSignIn *sign_in);

/* One of these two runs at a time. */
void sc_sign_in_start(ScSignIn *sign_in);
void sc_sign_in_check(ScSignIn *sign_in);

const ScSamplePage *sc_sign_in_sample_page(const ScSignIn *sign_in);

/* Whether something was seen that only a signed-in visitor sees. */
bool sc_sign_in_is_proven(const ScSignIn *sign_in);
