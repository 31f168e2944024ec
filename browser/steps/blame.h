/* The step that looks for the declarations behind findings. inject/locate/blame.js does the searching, and
 * this makes the protocol's calls for it. It edits the page's styles, so the tab is not used again. */
#pragma once

#include "browser/visit/step.h"

/* It owns its members. */
typedef struct {
    cJSON *question;  /* A Question of that script. */
    cJSON *testimony; /* Its answer, or NULL. A `culprit` gains the protocol's `header` of its stylesheet. */
} ScInquiry;

/* The step's argument. */
typedef struct {
    GPtrArray *inquiries; /* ScInquiry *, borrowed. */
    GHashTable *headers; /* Of the page's stylesheets, by id. The owner makes it with sc_sheet_headers_new. */
} ScHearing;

GHashTable *sc_sheet_headers_new(void);

extern const ScStepKind sc_step_blame;
