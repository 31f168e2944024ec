/* Names what a request sends, however it is encoded. */
#pragma once

#include "model/json.h"

/* A list of {name, value}, from the query and from a body that is JSON, a form or multipart. JSON's nested
 * members are named like "address.city". `body` may be NULL. */
cJSON *sc_request_fields(const char *url, const char *body);
