#include "engine/stages/inventory/listing.h"

#include <string.h>

static void on_entry(const ScEntry *entry, void *data)
{
    ScEngine *engine = data;
    ScInventory *inventory = &engine->inventory;
    const ScUrl *home =
        engine->job->base_url != NULL ? engine->job->base_url : engine->sides[SC_SIDE_CHECKED].site.start;
    size_t length = (size_t)(sc_url_text_local(entry->url) - entry->url);
    if (inventory->count++ == 0)
        inventory->first_origin = g_strndup(entry->url, length);
    bool is_home = length == strlen(home->origin) && g_str_has_prefix(entry->url, home->origin);
    if (!is_home && inventory->other_count++ == 0)
        inventory->other_host = g_strndup(entry->url, length);
    engine->job->on_entry(entry, inventory->source, engine->job->entry_data);
}

void sc_engine_begin_source(ScEngine *engine, const char *source)
{
    const ScJob *job = engine->job;
    const ScSide *side = &engine->sides[SC_SIDE_CHECKED];
    const ScUrl *start = side->site.start;
    ScListingSettings settings = {.base_url = job->base_url,
                                  .parent_host =
                                      job->include_subdomains && start != NULL ? start->host : NULL,
                                  .excludes = job->excludes,
                                  .keeps = job->keeps,
                                  .robots = side->robots,
                                  .respect_robots = job->respect_robots,
                                  .for_search_engines = job->for_search_engines,
                                  .on_entry = on_entry,
                                  .data = engine};
    sc_listing_free(engine->listing);
    engine->listing = sc_listing_new(&settings);
    engine->inventory.source = source;
}

void sc_engine_end_source(const ScEngine *engine, const GPtrArray *warnings)
{
    sc_engine_notify_each(engine, SC_NOTICE_WARNING, warnings);
    g_autofree char *omissions = sc_listing_describe_omissions(engine->listing);
    if (omissions != NULL)
        sc_engine_notify(engine, engine->inventory.count > 0 ? SC_NOTICE_STATUS : SC_NOTICE_RESULT,
                         "Left out: %s.%s", omissions,
                         engine->job->for_search_engines ? " --keep GLOB lists a path anyway." : "");
}

bool sc_engine_has_urls(const ScEngine *engine)
{
    if (engine->listing == NULL)
        return false;
    const ScListingCounts *counts = sc_listing_counts(engine->listing);
    size_t found = counts->listed;
    for (ScOmission omission = SC_OMIT_REDIRECT; omission < SC_OMIT_COUNT; omission++)
        found += counts->omitted[omission];
    return found > 0 || (counts->omitted[SC_OMIT_ROBOTS] > 0 && !engine->job->respect_robots);
}
