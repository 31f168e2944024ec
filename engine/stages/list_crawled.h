/* The browser crawl behind `sitecheck sitemap`. */
#pragma once

#include "engine/engine.h"
#include "sitemap/robots.h"

/* Crawls the session's whole host without auditing it. `robots` (or NULL) is obeyed. The only findings are
 * of the status category. `truncated` is set if a cap left pages out, and `skipped` says which.
 * If the session ends, the run holds the pages seen until then: maybe none. */
ScRun *sc_survey_crawl(ScSession *session, const ScRobots *robots);
