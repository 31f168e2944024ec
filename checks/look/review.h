/* Has each rule look for its faults in one drawing of a page. */
#pragma once

#include "checks/look/faults.h"

/* `before` may be NULL. `again` is a second drawing of the reference, or NULL. `pressed` is as in ScReview.
 */
ScReview *sc_review_new(const ScLook *now, const ScLook *before, const ScLook *again, const ScFacts *pressed);
void sc_review_free(ScReview *review);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScReview, sc_review_free)

/* Drops the new faults that a second load of both pages does not show. */
void sc_review_drop_unconfirmed(ScReview *review, const ScReview *second);
/* Leaves one fault for what both windows show: the wide one's, unless it breaks only the narrow one. */
void sc_review_drop_repeats(ScReview *narrow, ScReview *wide);

/* Appends the lines of ScFinding.parts, and for ScFinding.elements the controls that those elements are or
 * are in. `controls` may be NULL. */
void sc_fault_list_parts(const ScReview *review, const ScFault *fault, GString *parts, GString *controls);

/* The clues (checks/roots/clues.h) of a fault on the page at `url`, or NULL. */
char *sc_fault_clues(const ScReview *review, const ScFault *fault, const char *url);

/* The outermost element of the reference around this one that is gone too. */
int sc_review_gone_root(const ScReview *review, int before);
