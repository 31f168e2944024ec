/* Turns what js/look/ found into an ScLook. */
#pragma once

#include "model/gathered/look.h"
#include "model/json.h"

/* Fills an empty look. */
void sc_read_look(ScLook *look, const cJSON *found);
