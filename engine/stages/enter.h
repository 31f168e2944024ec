/* Getting into a site, and saying what to do when that fails. */
#pragma once

#include "engine/engine.h"

/* Honours --wait-for-site and --site-password. On failure the session has ended. */
bool sc_access_enter(ScSession *session);

/* A sentence on why `url` gave no answer, and what to do about it. */
char *sc_access_explain_failure(const ScUrl *url, ScFailure failure, const char *reason);

/* Moves the site to the https or www twin on which `end` is. False if secrets would then go to
 * another port, or unencrypted. */
bool sc_access_move_site(ScSite *site, const ScUrl *end);
