#include "browser/pool/tab_secrets.h"

#include "browser/pool/alias.h"
#include "browser/pool/scripts.h"
#include "cdp/message.h"
#include "model/each.h"
#include "model/http/header_list.h"
#include "model/text.h"

cJSON *sc_secret_headers(const ScLoadSettings *settings, const ScSite *site, const cJSON *paused,
                         const char *referrer)
{
    g_autoptr(cJSON) sent = cJSON_Duplicate(sc_json_get(sc_json_get(paused, "request"), "headers"), true);
    if (referrer != NULL && !cJSON_HasObjectItem(sent, "Referer"))
        cJSON_AddStringToObject(sent, "Referer", referrer);
    cJSON *headers = cJSON_CreateArray();
    SC_EACH_POINTER (const ScPair, header, site->credentials->headers) {
        /* The app's own token wins: its API needs that one. */
        if (g_ascii_strcasecmp(header->name, "Authorization") == 0 && cJSON_HasObjectItem(sent, header->name))
            continue;
        cJSON_DeleteItemFromObject(sent, header->name);
        sc_header_list_add(headers, header->name, header->value);
    }
    const char *const fresh_types[] = {"Document", "Fetch", "XHR", NULL};
    const char *type = sc_json_string(paused, "resourceType");
    if (settings->cache_assets && type != NULL && g_strv_contains(fresh_types, type))
        sc_header_list_add(headers, "Cache-Control", "no-cache");
    for (const cJSON *header = sent != NULL ? sent->child : NULL; header != NULL; header = header->next) {
        g_autofree char *value = sc_alias_for_browser(settings, cJSON_GetStringValue(header));
        sc_header_list_add(headers, header->string, value);
    }
    return headers;
}

static bool shares_host_with_reference(const ScLoadSettings *settings)
{
    const ScSite *reference = settings->sites[SC_SIDE_REFERENCE];
    return reference != NULL && reference->snapshot == NULL &&
           g_str_equal(reference->start->host, settings->sites[SC_SIDE_CHECKED]->start->host);
}

static cJSON *describe_cookie(const ScLoadSettings *settings, const ScSite *site, const ScCookie *cookie)
{
    /* A browser refuses a cookie that lacks what the prefix of its name promises. */
    bool secure = cookie->secure || cookie->partition != NULL ||
                  sc_text_matches(cookie->name, "^__(secure|host|http)-");
    bool http_only = cookie->http_only || sc_text_matches(cookie->name, "^__(host-)?http-");
    cJSON *described =
        sc_params("name", cJSON_CreateString(cookie->name), "value", cJSON_CreateString(cookie->value),
                  "path", cJSON_CreateString(cookie->path), "httpOnly", cJSON_CreateBool(http_only), NULL);
    if (secure)
        cJSON_AddTrueToObject(described, "secure");
    if (cookie->partition != NULL)
        cJSON_AddItemToObject(described, "partitionKey",
                              sc_params("topLevelSite", cJSON_CreateString(cookie->partition),
                                        "hasCrossSiteAncestor", cJSON_CreateBool(cookie->in_foreign_frame),
                                        NULL));
    /* Firefox and Safari save "None" where a site said nothing. Chromium takes it only for secure cookies. */
    if (cookie->same_site != NULL && (secure || !g_str_equal(cookie->same_site, "None")))
        cJSON_AddStringToObject(described, "sameSite", cookie->same_site);
    /* A cookie set by URL is bound to that port. A saved one may be meant for an API on another port too. */
    bool is_for_site = sc_text_equal(cookie->domain, site->start->host);
    if (cookie->domain == NULL ||
        (is_for_site && (shares_host_with_reference(settings) || settings->host_alias != NULL))) {
        g_autofree char *origin = sc_alias_for_browser(settings, site->start->origin);
        cJSON_AddStringToObject(described, "url", origin);
        cJSON_AddNumberToObject(described, "sourcePort", site->start->port);
    } else {
        cJSON_AddStringToObject(described, "domain", cookie->domain);
        cJSON_AddNumberToObject(described, "sourcePort", -1);
    }
    return described;
}

cJSON *sc_secret_cookies(const ScLoadSettings *settings, const ScSite *site)
{
    if (site->credentials->cookies->len == 0)
        return NULL;
    cJSON *cookies = cJSON_CreateArray();
    SC_EACH_POINTER (const ScCookie, cookie, site->credentials->cookies)
        cJSON_AddItemToArray(cookies, describe_cookie(settings, site, cookie));
    return sc_params("cookies", cookies, NULL);
}

static bool is_other_site(const ScLoadSettings *settings, const ScSite *site, const char *origin)
{
    bool is_a_site = false;
    for (int side = 0; side < SC_SIDE_COUNT && settings->sites[side] != NULL; side++)
        is_a_site |= g_str_equal(origin, settings->sites[side]->start->origin);
    return is_a_site && !g_str_equal(origin, site->start->origin);
}

cJSON *sc_secret_storage(const ScLoadSettings *settings, const ScSite *site)
{
    const ScCredentials *credentials = site->credentials;
    g_autoptr(cJSON) by_origin = cJSON_CreateObject();
    for (const cJSON *storage = credentials->storage->child; storage != NULL; storage = storage->next) {
        if (!is_other_site(settings, site, storage->string))
            cJSON_AddItemToObject(by_origin, storage->string, cJSON_Duplicate(storage, true));
    }
    if (credentials->stored != NULL) {
        cJSON_DeleteItemFromObject(by_origin, site->start->origin);
        cJSON_AddItemToObject(by_origin, site->start->origin, cJSON_Duplicate(credentials->stored, true));
    }
    if (by_origin->child == NULL)
        return NULL;
    g_autofree char *script = sc_script_with_options(sc_script_storage, g_steal_pointer(&by_origin));
    g_autofree char *source = sc_alias_for_browser(settings, script);
    return sc_params("source", cJSON_CreateString(source), "worldName",
                     cJSON_CreateString(SC_ISOLATED_WORLD "-storage"), NULL);
}
