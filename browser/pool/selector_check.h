/* Only a browser can tell whether the user's selectors are valid, and it must before any request is made. */
#pragma once

#include "browser/settings.h"
#include "cdp/connection.h"

typedef struct ScSelectorCheck ScSelectorCheck;

/* `error` is NULL if all are valid. With `is_refusal` it names one that is not. This may free the check. */
typedef void (*ScSelectorsCheckedFunc)(const char *error, bool is_refusal, void *data);

/* NULL if the settings hold no selector. */
ScSelectorCheck *sc_selector_check_new(ScConnection *connection, const ScLoadSettings *settings);
void sc_selector_check_free(ScSelectorCheck *check);

/* Leaves the session's DOM domain enabled. */
void sc_selector_check_start(ScSelectorCheck *check, const char *session, ScSelectorsCheckedFunc on_done,
                             void *data);
