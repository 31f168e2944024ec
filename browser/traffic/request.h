/* A request that is about to go out, and what its protocol says of it. */
#pragma once

#include "model/facts.h"

typedef enum {
    SC_REQUEST_PAGE, /* For a tab or a pop-up. */
    SC_REQUEST_FRAME,
    SC_REQUEST_CODE, /* A script or a stylesheet. */
    SC_REQUEST_FILE, /* An image, a font or a video. */
    SC_REQUEST_DATA,
    SC_REQUEST_BEACON, /* The page learns nothing of its fate. */
} ScRequestKind;

typedef enum {
    SC_PREFETCH_NONE,
    SC_PREFETCH_BY_ROUTER,
    SC_PREFETCH_BY_BROWSER,
} ScPrefetch;

/* The pointers are borrowed. */
typedef struct {
    const char *method;
    const ScUrl *url;
    ScRequestKind kind;
    ScPrefetch prefetch;
    const char *body;            /* Or NULL. */
    const char *method_override; /* From a header, or NULL. */
    const ScSeenLink *link;      /* The link of its own page whose address a script fetches, or NULL. */
    bool follows_press;          /* We ask for an address to which a press has led. */
    bool is_redirected;          /* It is a later hop of a request that was sent. */
} ScOutgoing;

bool sc_request_is_document(const ScOutgoing *request);

/* GET, HEAD and OPTIONS. */
bool sc_method_is_safe(const char *method);

/* From the mildest to the worst. */
typedef enum {
    SC_NATURE_READ,
    SC_NATURE_UNKNOWN,
    SC_NATURE_WRITE,
} ScNature;

/* `persisted` has the ScNature of each GraphQL document by its hash. It may be NULL. */
ScNature sc_request_nature(const ScOutgoing *request, GHashTable *persisted);

/* Adds to that table the documents that the request has beside their hashes. */
void sc_request_note_persisted(const ScOutgoing *request, GHashTable *persisted);

/* Whether a request's body, which may be NULL, is a GraphQL call. */
bool sc_body_is_graphql(const char *body);

/* READ if every operation is a query, WRITE if one is a mutation. UNKNOWN for any other text, or NULL. */
ScNature sc_graphql_nature(const char *document);

/* Whether the JSON, or one of its list, has errors and no data. Accepts NULL. */
bool sc_graphql_answer_failed(const char *json);

/* Whether it has errors, also beside data. Not those that only ask for a persisted query's text. */
bool sc_graphql_answer_has_errors(const char *json);

/* The first field that a call's body asks for, or else its operation's name, or "". Accepts NULL. */
char *sc_graphql_first_field(const char *body);

/* Its route, on any origin, and the procedure that it names if one route serves several. */
char *sc_request_operation(const ScOutgoing *request);

/* Equal for requests that ask the same of one operation. */
char *sc_request_digest(const ScOutgoing *request);
