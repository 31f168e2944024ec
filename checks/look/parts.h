/* Names the elements that a fault stands for, so that accepting it excuses no others. */
#pragma once

#include "checks/look/faults.h"

/* For ScFinding.parts. The same fault is listed once for both widths, so those of the review `narrow`, which
 * may be NULL, are among them. */
char *sc_fault_parts(const ScReview *review, const ScFault *fault, const ScReview *narrow);

/* Likewise for ScFinding.elements: the controls that those elements are or are in. */
char *sc_fault_controls(const ScReview *review, const ScFault *fault, const ScReview *narrow);
