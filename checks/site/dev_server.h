/* Tells a development server, whose files and headers are not those that get deployed. */
#pragma once

#include "model/facts.h"

bool sc_is_from_dev_server(const ScFacts *facts);
