/* Reads GraphQL: whether a document changes anything, and whether an answer is a failure. */
#pragma once

#include <stdbool.h>

/* From the mildest to the worst. */
typedef enum {
    SC_NATURE_READ,
    SC_NATURE_UNKNOWN,
    SC_NATURE_WRITE,
} ScNature;

/* READ if every operation is a query, WRITE if one is a mutation. UNKNOWN for any other text, or NULL. */
ScNature sc_graphql_nature(const char *document);

/* Whether the JSON, or one of its list, has errors and no data. Accepts NULL. */
bool sc_graphql_answer_failed(const char *json);
