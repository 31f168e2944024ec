/* Takes the secrets out of what a snapshot records. A list of secrets is that of redact.h. */
#pragma once

#include "model/snapshot/entry.h"

/* Adds to `secrets` the tokens in the cookies and credential headers of that list. */
void sc_scrub_learn(GPtrArray *secrets, const cJSON *headers);

/* Drops the entry's credential headers, and overwrites the secrets in the rest of it. */
void sc_scrub_entry(const GPtrArray *secrets, cJSON *entry);

/* Overwrites the secrets in a body of that content type. `bytes` has a zero after its `length`. */
void sc_scrub_body(const GPtrArray *secrets, const char *type, char *bytes, size_t length);
