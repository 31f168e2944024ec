/* What a page's content area lost between the reference and the preview. */
#pragma once

#include "checks/rule.h"

/* Reports each loss once. The arrays hold ScBlock. `again` is the reference's second load, or its first
 * again. Returns whether any was found. */
bool sc_losses_report(const ScCheck *check, const GArray *preview, const GArray *reference,
                      const GArray *again);

int sc_count_blocks(const GArray *blocks, ScBlockKind kind);
