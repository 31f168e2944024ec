/* The pair rule on a page that fell back to the browser's default styles. */
#pragma once

#include "checks/check.h"

/* Whether it did. False without a reference that works. */
bool sc_page_lost_styles(const ScCheck *check);
