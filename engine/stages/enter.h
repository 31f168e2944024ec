/* Gets into the sites: waits for one that is starting, and sends its password. */
#pragma once

#include "model/http/site.h"

/* Moves the site to the similar origin on which `end` is. False if secrets would then go to
 * another port, or unencrypted. */
bool sc_site_move_to_similar_origin(ScSite *site, const ScUrl *end);
