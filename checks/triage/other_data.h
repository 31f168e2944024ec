/* Tells an app's other records from lost pages: its staging site never has production's. */
#pragma once

#include "model/run.h"

/* Where each site has pages of its own on a route, leaves one note on each page that only the reference has
 * and leads to, in place of that page's findings. */
void sc_other_data_excuse(ScRun *run);
