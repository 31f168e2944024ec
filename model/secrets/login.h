/* How to sign in to a site, and how to tell that we are in. The name and password are in its credentials. */
#pragma once

#include "model/replay/recording.h"

/* What was not given is NULL. */
typedef struct {
    char *address;          /* Of the sign-in page: a URL or a path. */
    ScRecording *recording; /* In place of that. */
    char **origins;         /* Where a secret may be typed, besides the site itself. */
    char *proof;            /* A text or selector that only a signed-in visitor sees on the start page. */
} ScLogin;

static inline bool sc_login_is_given(const ScLogin *login)
{
    return login->address != NULL || login->recording != NULL;
}
