/* Writes what the browser and the guard report of an action into its outcome. What the page draws is for
 * inject/action/changes.js to say. */
#pragma once

#include "browser/action/action.h"

/* For sc_guarded_tab_prepare. */
ScGuardHandlers sc_outcome_handlers(ScPerformer *performer);

/* From the page's answers just before the input, and once it has settled. The second moves them out. */
void sc_outcome_begin(ScPerformer *performer, const cJSON *before);
void sc_outcome_end(ScPerformer *performer, cJSON *after);

/* Sets one of the outcome's flags, by its name in the record. */
void sc_outcome_set(ScPerformer *performer, const char *flag);

/* A list of {name, value}, from the query and from a body that is JSON, a form or multipart. JSON's nested
 * members are named like "address.city". `body` may be NULL. What could not be read is a last field with no
 * name, whose value is SC_UNREAD. */
cJSON *sc_request_fields(const char *url, const char *body);
