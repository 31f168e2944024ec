/* For developers: saves what the rules were given, so that they can be tested without a browser. */
#pragma once

#include "checks/compare/compare.h"
#include "engine/state.h"

/* If the job has a `records_file`, appends a line to it: a JSON object of the page's records. */
void sc_engine_save_records(ScEngine *engine, const ScPairing *pairing);
