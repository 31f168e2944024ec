/* Keeps secrets that a page repeats out of the reports. */
#pragma once

#include "model/run.h"
#include "model/secrets/credentials.h"

/* Overwrites the secrets with asterisks wherever the run holds text from a page, or a URL's query. */
void sc_run_redact(ScRun *run, const ScCredentials *credentials);
