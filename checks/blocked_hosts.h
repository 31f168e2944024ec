/* Says which hosts --block-third-party kept from which pages, since those were judged without them. */
#pragma once

#include "model/facts.h"
#include "model/run.h"

void sc_blocked_hosts_note(ScRun *run, ScPage *page, const ScFacts *facts);

/* Adds a gap for each host that was noted. */
void sc_blocked_hosts_tell(ScRun *run);
