/* Only a browser can tell whether the user's selectors are valid, and it must before any request is made. */
#pragma once

#include "browser/settings.h"
#include "cdp/target.h"

typedef struct ScSelectorCheck ScSelectorCheck;

/* `error` is NULL if all are valid. With `is_refusal` it names one that is not. This may free the check. */
typedef void (*ScSelectorsCheckedFunc)(const char *error, bool is_refusal, void *data);

/* NULL if the user gave no selector. */
ScSelectorCheck *sc_selector_check_start(const ScTarget *target, const ScLoadSettings *settings,
                                         ScSelectorsCheckedFunc on_done, void *data);
void sc_selector_check_free(ScSelectorCheck *check);
