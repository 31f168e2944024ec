/* The script that gives each page the storage of its site's credentials. */
#pragma once

#include "browser/settings.h"

/* What a tab has been given. */
typedef struct {
    const ScCredentials *credentials;
    unsigned sign_ins;
    char *script; /* Its identifier, or NULL. */
} ScSeed;

/* The parameters of Page.addScriptToEvaluateOnNewDocument, or NULL if there is nothing to store. */
cJSON *sc_seed_script(const ScLoadSettings *settings, const ScSite *site);
