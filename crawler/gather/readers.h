/* Reads the collector's description of a document into facts. */
#pragma once

#include "model/facts.h"

#include <cJSON.h>

void sc_document_fill(const cJSON *document, ScFacts *facts);
