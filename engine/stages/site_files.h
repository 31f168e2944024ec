/* Reads what a site publishes about itself: robots.txt and sitemaps. */
#pragma once

#include "engine/state.h"
#include "sitemap/discover.h"

bool sc_job_crawls_sitemap(const ScJob *job);

/* Reads the sitemaps of the stage's site to which `settings.robots` leads. `settings` also needs
 * `move_onto_site` and its callbacks, which get the engine. */
ScDiscovery *sc_stage_read_sitemaps(ScEngine *engine, ScDiscoverySettings settings);
