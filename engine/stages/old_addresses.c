/* Finds the addresses that production's folder redirects, and has the preview asked for them. */
#include "serve/old_addresses.h"

#include "checks/roots/clues.h"
#include "engine/stages/stages.h"
#include "model/identity.h"

/* Each of these is drawn in the browser. */
#define MAX_FALLBACKS 20

static void clear_redirected(ScRedirected *redirected)
{
    sc_url_free(redirected->url);
    g_free(redirected->clues);
}

/* The same fault may show as a missing page: at the address, at its target, or at another of the rule's. */
static char *clues_of(const ScOldAddress *old, const ScUrl *url)
{
    g_autoptr(ScUrl) end = sc_url_resolve(url, old->end);
    g_autofree char *path = sc_url_plain_path(url);
    g_autofree char *end_path = sc_url_plain_path(end != NULL ? end : url);
    GString *clues = g_string_new(NULL);
    g_string_append_printf(clues, SC_CLUE_SAME(SC_NOT_FOUND_AT) SC_CLUE_SAME(SC_NOT_FOUND_AT), path,
                           end_path);
    if (old->folder != NULL)
        g_string_append_printf(clues, SC_CLUE_SAME(SC_NOT_FOUND_BELOW), old->folder);
    return g_string_free(clues, FALSE);
}

static void find_old_addresses(ScEngine *engine)
{
    ScSide *preview = &engine->sides[SC_SIDE_CHECKED];
    const ScStaticSite *production = engine->sides[SC_SIDE_REFERENCE].server;
    if (production == NULL || engine->job->shard.index > 1)
        return;
    g_autoptr(GArray) found =
        sc_old_addresses_find(production->folder, preview->server != NULL ? preview->server->folder : NULL);
    GArray *asked = preview->audit.old_addresses = g_array_new(FALSE, FALSE, sizeof(ScRedirected));
    g_array_set_clear_func(asked, (GDestroyNotify)clear_redirected);
    unsigned fallbacks = 0;
    SC_EACH (const ScOldAddress, old, found) {
        g_autofree char *href = g_strconcat(preview->site.start->origin, old->address, NULL);
        g_autoptr(ScUrl) url = sc_url_parse(href);
        if (url == NULL || !sc_path_is_within(url->path, engine->prefix) ||
            sc_scope_ban(&preview->scope, url, false) != NULL)
            continue;
        if (!old->is_fallback && asked->len < SC_MAX_PROBES)
            g_array_append_val(asked, ((ScRedirected){sc_url_copy(url), clues_of(old, url)}));
        else if (old->is_fallback && engine->job->urls == NULL && fallbacks++ < MAX_FALLBACKS)
            sc_frontier_add(engine->frontier, url);
        else
            sc_run_add_gap(engine->run,
                           "Some addresses that production redirects were not tried on the preview. "
                           "Name them with --urls.");
    }
}

const ScStage sc_stage_old_addresses = {.finish = find_old_addresses};
