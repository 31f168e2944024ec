/* The table of gatherers. Each is a function in js/gatherers/, and a reader for what that returns. */
#pragma once

#include "model/facts.h"
#include "model/json.h"

/* A JSON array of the names of those that always run, and of those in `wanted`. NULL wants all. */
cJSON *sc_gatherers_choose(const char *const *wanted);

/* Reads the answer of the script's `gather`. */
void sc_gatherers_read(const cJSON *answer, ScFacts *facts);
