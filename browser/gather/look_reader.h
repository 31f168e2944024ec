/* Turns what js/look/ found into an ScLook. */
#pragma once

#include "model/gathered/look.h"
#include "model/json.h"

/* Adds the next styles and elements. */
void sc_read_look_part(ScLook *look, const cJSON *part);
/* Reads what the last part says of the whole page. */
void sc_read_look_rest(ScLook *look, const cJSON *found);
