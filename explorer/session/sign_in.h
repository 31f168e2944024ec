/* Gets into one site: signs in if there is a way to, and finds out whether that worked and still holds. */
#pragma once

#include "browser/pool/loader.h"
#include "explorer/session/form.h"
#include "explorer/session/signs.h"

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

typedef struct {
    ScSignInSettings settings;
    ScSignInFunc *on_done;
    void *data;
    ScCredentials *given; /* What the site had before signing in. */
    ScSite outside;       /* The site with those alone. */
    ScUrl *page;          /* Of the sample page: the start page, unless signing in does not change that. */
    ScSamplePage sample;
    ScFormTry form;
    ScStepOrder steps[2];
    bool has_tried_landing;
    bool has_held_a_write; /* After the password. */
    bool writes_freely;    /* Signing in has failed without such a write. */
} ScSignIn;

void sc_sign_in_init(ScSignIn *sign_in, const ScSignInSettings *settings, ScSignInFunc *on_done, void *data);
void sc_sign_in_clear(ScSignIn *sign_in);

bool sc_sign_in_is_possible(const ScSignIn *sign_in);

/* One of these two runs at a time. */
void sc_sign_in_start(ScSignIn *sign_in);
void sc_sign_in_check(ScSignIn *sign_in);
