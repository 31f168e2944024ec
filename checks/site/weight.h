/* What a page's own files weigh, and the rule on its growth. */
#pragma once

#include "model/facts.h"

ScWeight sc_weight_of(const ScFacts *facts);
