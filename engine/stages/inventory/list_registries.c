/* Lists the URLs in the job's registry files. */
#include "engine/stages/inventory/listing.h"
#include "engine/stages/stages.h"
#include "sitemap/registry.h"

static void list_registries(ScEngine *engine)
{
    g_autoptr(GError) error = NULL;
    sc_engine_begin_source(engine, "registry");
    g_autoptr(GPtrArray) warnings =
        sc_registries_read(engine->job->registries, engine->job->base_url, engine->listing, &error);
    if (warnings == NULL)
        sc_engine_fail(engine, error);
    else
        sc_engine_end_source(engine, warnings);
}

const ScStage sc_stage_list_registries = {.finish = list_registries};
