/* Keeps one site's pages signed in. A page that may have been loaded signed out is held back until the
 * session is known to have lasted, and is otherwise loaded again in a new one. */
#pragma once

#include "explorer/session/sign_in.h"

typedef struct ScSession ScSession;

typedef struct {
    void (*on_notice)(const char *text, void *data);
    /* We are out, and cannot get in. */
    void (*on_lost)(const char *reason, void *data);
    void *data;
} ScSessionHandlers;

/* From now on, the site's repeatable loads go through it. */
ScSession *sc_session_new(const ScSignInSettings *settings, const ScSessionHandlers *handlers);
/* Accepts NULL. */
void sc_session_free(ScSession *session);

/* Signs in, or sees that we still are and signs in again if not. One call at a time. */
void sc_session_confirm(ScSession *session, void (*on_confirmed)(void *data), void *data);

/* Whether something was seen that only a signed-in visitor sees. */
bool sc_session_is_proven(const ScSession *session);
