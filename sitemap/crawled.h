/* Offers the pages of a crawl to a listing, each with what the crawl learned about it. */
#pragma once

#include "model/run.h"
#include "sitemap/listing.h"

/* For search engines, a page that the crawl reached only through a redirect, or first by a link with a query,
 * is also offered under its own address. */
void sc_crawled_offer(const ScRun *run, ScListing *listing, bool for_search_engines);

/* Whether any page answered with success. If none did, the crawl has found no URL. */
bool sc_crawled_has_page(const ScRun *run);
