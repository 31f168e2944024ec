/* The addresses that production's rules lead to a working page, and which of them a release may have lost. */
#pragma once

#include "serve/folder.h"

typedef struct {
    char *address;    /* A path, and perhaps a query. */
    char *end;        /* The address on the site that production leads it to. */
    char *folder;     /* Below which the rule matches other addresses too, with a last slash. Or NULL. */
    bool is_fallback; /* The preview's catch-all rewrite answers it, so only a browser can tell. */
} ScOldAddress;

/* At most one ScOldAddress for each rule. With a `preview` folder, only those that lead to no page there.
 * NULL stands for a live site, which has to be asked for each. */
GArray *sc_old_addresses_find(const ScFolder *production, const ScFolder *preview);
