/* Checks and reads one step of a recording. The errors are SC_ERROR_INPUT, and do not say which step. */
#pragma once

#include "model/json.h"

typedef enum {
    SC_ACT_NAVIGATE,
    SC_ACT_CLICK,
    SC_ACT_DOUBLE_CLICK,
    SC_ACT_HOVER,
    SC_ACT_CHANGE,
    SC_ACT_SCROLL,
    SC_ACT_KEY_DOWN,
    SC_ACT_KEY_UP,
    SC_ACT_WAIT_FOR_ELEMENT,
    SC_ACT_WAIT_FOR_EXPRESSION,
    SC_ACT_WAIT_FOR_URL,
    SC_ACT_SET_VIEWPORT,
    SC_ACT_EMULATE_NETWORK,
    SC_ACT_CLOSE,
} ScAct;

typedef struct {
    ScAct act;
    cJSON *fields;  /* As recorded, less its "value". Those that the act reads have the right types. */
    char *sentence; /* What it does, without what it types. */
    char *value;    /* What it types, with the variables filled in. Or NULL. */
    bool is_secret;
    bool navigates;
    int timeout_ms;
} ScRecordedStep;

/* Leaves `timeout_ms` as it is if `object` has no "timeout". */
bool sc_recorded_timeout(const cJSON *object, int *timeout_ms, GError **error);

/* Adds the step's secrets to `secrets`. What `step` holds is the caller's to free, also after a failure. */
bool sc_recorded_step_read(ScRecordedStep *step, const cJSON *item, char **variables, GPtrArray *secrets,
                           GError **error);
