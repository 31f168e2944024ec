/* Holds a page that the reference lacks to what nobody intends: compare/text-broken and compare/unstyled. */
#pragma once

#include "checks/check.h"

/* For a pair function, on a page that only the preview has. */
void sc_new_page_judge(const ScCheck *check);

/* For a pair function, on a page that works on the reference: keeps what is usual there. */
void sc_new_page_learn(const ScCheck *check);

/* For a site function: holds the new pages against that. */
void sc_new_page_conclude(const ScCheck *check);
