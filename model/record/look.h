/* Reads the sections that inject/look/ sends, part by part, into an ScLook. */
#pragma once

#include "model/facts.h"
#include "model/json.h"

void sc_record_read_look(ScFacts *facts, const char *name, cJSON *part);

/* Gives the look of a state its `arrival`, from the outer record. */
void sc_record_link_look(ScFacts *state);
