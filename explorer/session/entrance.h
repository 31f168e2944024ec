/* Gets into one site: signs in if there is a way to, and finds out whether that worked and still holds. */
#pragma once

#include "browser/pool/loader.h"
#include "explorer/session/marks.h"

typedef struct ScEntrance ScEntrance;

/* The pointers are borrowed. */
typedef struct {
    ScLoader *loader;
    const ScSite *site; /* Signing in replaces its cookies and stores. */
    const ScLogin *login;
    const ScSite *checked; /* To which the address of `login` refers. */
    bool is_reference;
    const char *host_alias;
    GPtrArray *secrets; /* Gains the session's tokens. */
} ScEntranceSettings;

/* `refusal` is NULL if we are in. Otherwise it says why not, and what to do. */
typedef void ScEntranceFunc(const char *refusal, void *data);

ScEntrance *sc_entrance_new(const ScEntranceSettings *settings, ScEntranceFunc *on_done, void *data);
void sc_entrance_free(ScEntrance *entrance);

bool sc_entrance_can_sign_in(const ScEntrance *entrance);

/* One of these two runs at a time. */
void sc_entrance_sign_in(ScEntrance *entrance);
void sc_entrance_check(ScEntrance *entrance);

const ScWitness *sc_entrance_witness(const ScEntrance *entrance);

/* Whether something was seen that only a signed-in visitor sees. */
bool sc_entrance_is_proven(const ScEntrance *entrance);
