/* Plans the actions that lead a page, which has been loaded again, back to the state of a finding. */
#pragma once

#include "explorer/repeat/repeat.h"
#include "model/run.h"

/* A journey's finding cannot be shown again, since it is never repeated. */
bool sc_can_retrace(const ScPage *page, const ScFinding *finding);

/* Adds the finding's steps, which it must have, to `order`. Its `page` is the record of the new load. */
void sc_retrace(ScRepeat *order, const ScPage *page, const ScFinding *finding);
