/* The stages of a check, in their order. */
#pragma once

#include "engine/engine.h"

/* The pointers are borrowed. */
typedef struct {
    const GPtrArray *urls; /* ScUrl *, from --urls. Or NULL. */
    const ScRun *baseline; /* Or NULL. */
    int unserved_status;   /* See ScAuditSettings. */
} ScPipelineInput;

/* Fills `run`, as far as the session lasts. Returns why it did not, if that left the run incomplete; else
 * NULL. */
const GError *sc_pipeline_run(ScSession *session, const ScPipelineInput *input, ScRun *run);
