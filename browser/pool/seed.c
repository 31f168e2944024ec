#include "browser/pool/seed.h"

#include "browser/pool/alias.h"
#include "cdp/params.h"

extern const char sc_script_storage[];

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
    for (guint i = 0; i < credentials->storage->len; i++) {
        const ScOriginStorage *storage = credentials->storage->pdata[i];
        if (is_other_site(settings, site, storage->origin))
            continue;
        g_autofree char *origin = sc_alias_for_browser(settings, storage->origin);
        cJSON *saved = cJSON_AddObjectToObject(by_origin, origin);
        if (storage->databases != NULL)
            cJSON_AddItemToObject(saved, "playwrightDatabases", cJSON_Duplicate(storage->databases, true));
        cJSON *items = cJSON_AddObjectToObject(saved, "local");
        for (guint n = 0; n < storage->items->len; n++) {
            const ScPair *item = storage->items->pdata[n];
            cJSON_AddStringToObject(items, item->name, item->value);
        }
    }
    if (credentials->stored != NULL) {
        g_autofree char *origin = sc_alias_for_browser(settings, site->start->origin);
        cJSON_DeleteItemFromObject(by_origin, origin);
        cJSON_AddItemToObject(by_origin, origin, cJSON_Duplicate(credentials->stored, true));
    }
    return by_origin;
}

/* A script for new documents takes no arguments, so the items go in as JSON, which is a JavaScript literal.
 */
cJSON *sc_seed_script(const ScLoadSettings *settings, const ScSite *site)
{
    g_autoptr(cJSON) by_origin = list_by_origin(settings, site);
    if (by_origin->child == NULL)
        return NULL;
    char *literal = cJSON_PrintUnformatted(by_origin);
    g_autofree char *source = g_strdup_printf("%s\nseedStorage(%s);", sc_script_storage, literal);
    cJSON_free(literal);
    return sc_params("source", cJSON_CreateString(source), "worldName",
                     cJSON_CreateString(SC_ISOLATED_WORLD "-storage"), NULL);
}
