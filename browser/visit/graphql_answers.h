/* Reads the answers to a document's GraphQL calls, since one that failed may still have the status 200. */
#pragma once

#include "cdp/target.h"

typedef struct ScGraphqlAnswers ScGraphqlAnswers;

/* `on_errors` gets the id of a request whose answer has errors, and the first field that it asked for, which
 * may be empty. `target` is borrowed. */
ScGraphqlAnswers *sc_graphql_answers_new(const ScTarget *target,
                                         void (*on_errors)(const char *id, const char *field, void *data),
                                         void *data);
void sc_graphql_answers_free(ScGraphqlAnswers *answers);

/* An answer is asked for as soon as it has ended, so it is known before any later call to the page returns.
 */
void sc_graphql_answers_event(ScGraphqlAnswers *answers, const char *method, const cJSON *params);
