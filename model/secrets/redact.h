/* Keeps secrets that a page repeats out of the reports. A list of secrets is an array that owns its char *.
 */
#pragma once

#include "model/secrets/credentials.h"

/* Both add each value as it is and as a URL would carry it. Values too short to be secrets are left out. */
void sc_secrets_add_password(GPtrArray *secrets, const char *password);
void sc_secrets_add_credentials(GPtrArray *secrets, const ScCredentials *credentials);

/* Overwrites the secrets in `text` with asterisks. Of a URL, only the query is touched. */
void sc_secrets_hide(const GPtrArray *secrets, char *text);
