/* Whether a page shows what the site shows for an address that was made up. */
#pragma once

#include "model/facts.h"

#define SC_MADE_UP_NAME "sitecheck-made-up-address"

/* `view` is what the address that was made up below `home` showed, or NULL if that was nothing to recognise.
 */
bool sc_shows_made_up_view(const ScFacts *facts, const ScFacts *view, const ScUrl *home);

/* For an address in the page's own folder. A route such as /orders/:id may draw any id that it is given, so a
 * likeness alone says less there. */
bool sc_shows_made_up_sibling(const ScFacts *facts, const ScFacts *sibling, const ScUrl *home);

/* Whether the page shows next to nothing. Only then is it worth a made-up sibling. */
bool sc_looks_like_dead_end(const ScFacts *facts);
