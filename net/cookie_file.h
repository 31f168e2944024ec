/* Reads a Netscape cookies.txt, as curl, wget and browser extensions save it. */
#pragma once

#include "model/secrets/credentials.h"

bool sc_is_cookie_file(const char *text);

/* Expired cookies are left out. The error is an SC_ERROR_INPUT with `path` and the line, and none of the
 * values. */
bool sc_cookie_file_read(const char *text, const char *path, ScCredentials *credentials, GError **error);
