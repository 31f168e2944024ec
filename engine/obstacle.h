/* Says what keeps us out of a site, and which option would get us in. */
#pragma once

#include "model/facts.h"
#include "model/http/response.h"
#include "model/http/site.h"

/* A sentence on why `url` gave no answer, and what to do about it. */
char *sc_explain_load_failure(const ScUrl *url, ScFailure failure, const char *reason);

/* Why the run cannot go on from this start page, or NULL. With a URL list, only the site has to work. */
char *sc_find_obstacle(const ScSite *site, const ScFacts *facts, bool is_reference, bool has_list);

/* Whether it redirects to another site, and not to sign in there. */
bool sc_start_page_left(const ScFacts *facts);
