/* What the engine has pages remember of a site's robots.txt and sitemap, so that shards carry it to a merge.
 */
#pragma once

/* On each page, if the site has a sitemap: one of the next three. */
#define SC_SURVEY_ENTRY "sitemap_entry"
#define SC_ENTRY_EXACT "exact"
#define SC_ENTRY_SIMILAR "similar" /* Another spelling, or where the page ends; or we cannot tell. */
#define SC_ENTRY_NONE "none"

/* The rest is on a run's first page. This is one of the next two, or a sentence on what is wrong. */
#define SC_SURVEY_SITEMAP "sitemap"
#define SC_SITEMAP_WHOLE "whole"
#define SC_SITEMAP_NONE "none"

/* The paths that only the reference's robots.txt allows. Each follows the line that disallows it. */
#define SC_SURVEY_SHUT_OUT "shut_out"
/* There if robots.txt disallows everything: a sentence on how. */
#define SC_SURVEY_CLOSED "closed"
