/* Reads what Playwright saves with context.storageState(), or a Netscape cookies.txt. */
#pragma once

#include "model/secrets/credentials.h"

/* Expired cookies are left out. The error is an SC_ERROR_INPUT with file and line, and none of the values. */
bool sc_storage_state_read(const char *path, ScCredentials *credentials, GError **error);
