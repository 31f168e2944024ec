#include "browser/pool/seed.h"

#include "browser/pool/alias.h"
#include "browser/pool/scripts.h"
#include "cdp/params.h"

static bool is_other_site(const ScLoadSettings *settings, const ScSite *site, const char *origin)
{
    bool is_a_site = false;
    for (int side = 0; side < SC_SIDE_COUNT && settings->sites[side] != NULL; side++)
        is_a_site |= g_str_equal(origin, settings->sites[side]->start->origin);
    return is_a_site && !g_str_equal(origin, site->start->origin);
}

static cJSON *list_by_origin(const ScLoadSettings *settings, const ScSite *site)
{
    const ScCredentials *credentials = site->credentials;
    cJSON *by_origin = cJSON_CreateObject();
    for (const cJSON *storage = credentials->storage->child; storage != NULL; storage = storage->next) {
        if (!is_other_site(settings, site, storage->string))
            cJSON_AddItemToObject(by_origin, storage->string, cJSON_Duplicate(storage, true));
    }
    if (credentials->stored != NULL) {
        const char *origin = site->start->origin;
        cJSON_DeleteItemFromObject(by_origin, origin);
        cJSON_AddItemToObject(by_origin, origin, cJSON_Duplicate(credentials->stored, true));
    }
    return by_origin;
}

cJSON *sc_seed_script(const ScLoadSettings *settings, const ScSite *site)
{
    g_autoptr(cJSON) by_origin = list_by_origin(settings, site);
    if (by_origin->child == NULL)
        return NULL;
    g_autofree char *script = sc_script_with_options(sc_script_storage, g_steal_pointer(&by_origin));
    g_autofree char *source = sc_alias_for_browser(settings, script);
    return sc_params("source", cJSON_CreateString(source), "worldName",
                     cJSON_CreateString(SC_ISOLATED_WORLD "-storage"), NULL);
}
