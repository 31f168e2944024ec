/* The protocol calls that turn a new target into one of our tabs. */
#pragma once

#include "browser/settings.h"

#include <cJSON.h>

/* Takes `params`, which may be NULL. */
typedef void (*ScSendFunc)(const char *method, cJSON *params, void *data);

void sc_tab_setup(const ScLoadSettings *settings, const char *user_agent, ScSendFunc send, void *data);

/* Whether axe-core was there when this program was built. */
bool sc_tab_setup_has_axe(void);

/* Only a screenshot needs the screen to be painted. */
void sc_tab_setup_screen(bool mobile, bool is_narrow, bool is_painted, ScSendFunc send, void *data);
