/* Checks and reads one step of a recording. The errors are SC_ERROR_INPUT, and do not say which step. */
#pragma once

#include "model/json.h"
#include "model/trail.h"

typedef struct {
    ScTrailStep does; /* Without what it types. The target is owned. */
    cJSON *fields;    /* As recorded, less its "value". Those that the verb reads have the right types. */
    char *value;      /* What it types, with the variables filled in. Or NULL. */
    bool is_secret;
    bool navigates;
    int timeout_ms;
} ScRecordedStep;

/* Leaves `timeout_ms` as it is if `object` has no "timeout". */
bool sc_recorded_timeout(const cJSON *object, int *timeout_ms, GError **error);

/* Adds the step's secrets to `secrets`. What `step` holds is the caller's to free, also after a failure. */
bool sc_recorded_step_read(ScRecordedStep *step, const cJSON *item, char **variables, GPtrArray *secrets,
                           GError **error);
