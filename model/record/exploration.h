/* The record's section of controls, actions and outcomes. */
#pragma once

#include "model/record/fields.h"

extern const ScField sc_exploration_fields[];

/* By ScAskedFor. */
extern const char *const sc_asked_for_names[];
