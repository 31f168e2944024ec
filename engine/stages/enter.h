/* Gets into the sites: waits for one that is starting, and sends its password. */
#pragma once

#include "model/response.h"
#include "model/site.h"

/* A sentence on why `url` gave no answer, and what to do about it. */
char *sc_explain_load_failure(const ScUrl *url, ScFailure failure, const char *reason);

/* Moves the site to the https or www twin on which `end` is. False if secrets would then go to
 * another port, or unencrypted. */
bool sc_site_move_to_twin(ScSite *site, const ScUrl *end);
