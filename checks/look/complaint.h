/* What it takes to see a fault again in the live page, where the declaration behind it is looked for. */
#pragma once

#include "checks/look/faults.h"

/* The JSON of a Complaint, which inject/locate/symptoms.js describes. NULL if no declaration can be to blame.
 */
char *sc_fault_complaint(const ScReview *review, const ScFault *fault);
