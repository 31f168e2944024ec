/* What a page's files say of its weight and its server. */
#pragma once

#include "model/facts.h"

ScWeight sc_weight_of(const ScFacts *facts);

/* Such a server's files and headers are not those that get deployed. */
bool sc_is_from_dev_server(const ScFacts *facts);
