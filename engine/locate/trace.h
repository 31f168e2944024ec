/* Follows a position in a served file back to the source. */
#pragma once

#include "engine/locate/files.h"

/* The pointers are borrowed. */
typedef struct {
    ScRun *run; /* Keeps the location's file. */
    const ScSite *site;
    ScSiteFiles *files;
    const char *folder; /* From which the site is served, or NULL. */
} ScTracer;

/* Each is false while it waits for one of the `files`, and is then to be called again. Otherwise it sets
 * `location`, if there is one. */

/* The first frame of the finding's `stack` that is in the site's own source. */
bool sc_trace_stack(const ScTracer *tracer, const ScFinding *finding, ScLocation *location);
/* `culprit` is that of an ScInquiry's testimony, or NULL. */
bool sc_trace_culprit(const ScTracer *tracer, const cJSON *culprit, ScLocation *location);
