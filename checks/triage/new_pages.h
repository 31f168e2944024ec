/* A new post is not blamed for the old footer. */
#pragma once

#include "model/run.h"

/* Marks as existing those findings on pages that the reference cannot show which it has on any other. Call
 * it once the findings of the pages that both sites have are matched. */
void sc_new_pages_excuse(ScRun *run);
