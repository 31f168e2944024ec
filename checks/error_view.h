/* Recognises a page that has status 200, but shows only an error message. */
#pragma once

#include "model/facts.h"

/* The failed request in answer to which the page drew the little that it shows, or NULL. */
const ScResource *sc_error_view_cause(const ScFacts *facts);

/* Whether its words alone say so: a well-known message, or a value that a script left. */
bool sc_error_view_is_worded(const ScFacts *facts);

/* Whether it is the page that a web server has until a site is installed. */
bool sc_error_view_is_default_page(const ScFacts *facts);
