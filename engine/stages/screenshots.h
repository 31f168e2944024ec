/* Screenshots of the first pages with errors, for the HTML report. */
#pragma once

#include "checks/audit.h"
#include "engine/engine.h"
#include "crawler/pool/loader.h"

#define SC_MAX_PICTURES 6

/* For an ScLoad: what to outline if the page, by its own facts, has an error. Else NULL. */
GPtrArray *sc_pictures_plan(const ScAuditSettings *settings, const ScFacts *facts);

/* Keeps the pictures of the first pages with new errors. Loads those again whose errors only showed later. */
void sc_pictures_complete(ScSession *session, ScLoader *loader, ScRun *run);
