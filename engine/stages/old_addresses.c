/* Finds the addresses that production's folder redirects, and has the preview asked for them. */
#include "serve/old_addresses.h"

#include "engine/stages/stages.h"

/* Each of these is drawn in the browser. */
#define MAX_FALLBACKS 20

static void find_old_addresses(ScEngine *engine)
{
    ScSide *preview = &engine->sides[SC_SIDE_CHECKED];
    const ScStaticSite *production = engine->sides[SC_SIDE_REFERENCE].server;
    if (production == NULL || engine->job->shard.index > 1)
        return;
    g_autoptr(GArray) found =
        sc_old_addresses_find(production->folder, preview->server != NULL ? preview->server->folder : NULL);
    GPtrArray *urls = preview->audit.old_addresses =
        g_ptr_array_new_with_free_func((GDestroyNotify)sc_url_free);
    unsigned fallbacks = 0;
    SC_EACH (const ScOldAddress, old, found) {
        g_autofree char *href = g_strconcat(preview->site.start->origin, old->address, NULL);
        g_autoptr(ScUrl) url = sc_url_parse(href);
        if (url == NULL || !sc_path_is_within(url->path, engine->prefix) ||
            sc_scope_ban(&preview->scope, url, false) != NULL)
            continue;
        if (!old->is_fallback && urls->len < SC_MAX_PROBES)
            g_ptr_array_add(urls, g_steal_pointer(&url));
        else if (old->is_fallback && engine->job->urls == NULL && fallbacks++ < MAX_FALLBACKS)
            sc_frontier_add(engine->frontier, url);
        else
            sc_run_add_gap(engine->run,
                           "Some addresses that production redirects were not tried on the preview. "
                           "Name them with --urls.");
    }
}

const ScStage sc_stage_old_addresses = {.finish = find_old_addresses};
