#include "browser/pool/intercept.h"

#include "browser/pool/alias.h"
#include "browser/visit/net_error.h"
#include "cdp/params.h"
#include "model/json.h"
#include "model/text.h"

static void add_pattern(cJSON *patterns, const char *glob, const char *type)
{
    cJSON *pattern = sc_params("urlPattern", cJSON_CreateString(glob), NULL);
    if (type != NULL)
        cJSON_AddStringToObject(pattern, "resourceType", type);
    cJSON_AddItemToArray(patterns, pattern);
}

/* Network.setExtraHTTPHeaders would send the secrets to every origin. */
cJSON *sc_intercept_patterns(const ScLoadSettings *settings, bool has_guard)
{
    g_autoptr(cJSON) patterns = cJSON_CreateArray();
    bool has_secrets = false;
    for (int side = 0; side < SC_SIDE_COUNT && settings->sites[side] != NULL; side++) {
        const ScSite *site = settings->sites[side];
        /* Wider than the origin, which may yet move to https, or gain or lose its "www.". */
        bool aliased = settings->host_alias != NULL && sc_url_is_loopback(site->start);
        g_autofree char *glob = g_strdup_printf("*://*%s*", aliased ? settings->host_alias
                                                                    : sc_host_without_www(site->start->host));
        has_secrets |= !sc_credentials_is_empty(site->credentials);
        if (site->credentials->headers->len > 0)
            add_pattern(patterns, glob, NULL);
        if (settings->cache_assets || settings->binds_cookies) {
            add_pattern(patterns, glob, "XHR");
            add_pattern(patterns, glob, "Fetch");
        }
    }
    /* Without a guard, the tab asks the policy about all that may write or be a page. */
    static const char *const judged[] = {"XHR", "Fetch", "Ping", "Other"};
    for (size_t i = 0; i < G_N_ELEMENTS(judged) && !has_guard; i++)
        add_pattern(patterns, "*", judged[i]);
    if (!has_guard || has_secrets || settings->cache_assets)
        add_pattern(patterns, "*", "Document");
    if (!has_guard && settings->allowed_hosts != NULL && !settings->browser_blocks_hosts)
        add_pattern(patterns, "*", NULL);
    return patterns->child != NULL ? sc_params("patterns", g_steal_pointer(&patterns), NULL) : NULL;
}

/* Pausing costs a tenth of a plain check's time. Without credentials, it could only stop a prefetch or a link
 * that acts. So after the start page, requests are paused only on a site that has shown either. */
bool sc_intercept_is_needless(const ScLoadSettings *settings, const ScLoad *load)
{
    bool has_bans = sc_traffic_may_hold(settings->traffic) || settings->never_pressed != NULL ||
                    (settings->allowed_hosts != NULL && !settings->browser_blocks_hosts);
    return !has_bans && sc_credentials_is_empty(load->site->credentials) && !settings->cache_assets &&
           load->purpose != SC_PURPOSE_ENTRY;
}

/* A worker may pass on any kind of request, and then the kind is lost. */
cJSON *sc_intercept_worker_patterns(const ScLoadSettings *settings, bool has_guard)
{
    g_autoptr(cJSON) of_pages = sc_intercept_patterns(settings, has_guard);
    return of_pages != NULL ? cJSON_Parse("{\"patterns\":[{\"urlPattern\":\"*\"}]}") : NULL;
}

static void add_header(cJSON *headers, const char *name, const char *value)
{
    cJSON_AddItemToArray(
        headers, sc_params("name", cJSON_CreateString(name), "value", cJSON_CreateString(value), NULL));
}

static cJSON *headers_for(const ScLoadSettings *settings, const ScSite *site, const cJSON *paused,
                          const char *referrer)
{
    g_autoptr(cJSON) sent = cJSON_Duplicate(sc_json_get(sc_json_get(paused, "request"), "headers"), true);
    if (referrer != NULL && !cJSON_HasObjectItem(sent, "Referer"))
        cJSON_AddStringToObject(sent, "Referer", referrer);
    cJSON *headers = cJSON_CreateArray();
    for (guint i = 0; i < site->credentials->headers->len; i++) {
        const ScPair *header = site->credentials->headers->pdata[i];
        /* The app's own token wins: its API needs that one. */
        if (g_ascii_strcasecmp(header->name, "Authorization") == 0 && cJSON_HasObjectItem(sent, header->name))
            continue;
        cJSON_DeleteItemFromObject(sent, header->name);
        add_header(headers, header->name, header->value);
    }
    const char *const fresh_types[] = {"Document", "Fetch", "XHR", NULL};
    const char *type = sc_json_string(paused, "resourceType");
    if (settings->cache_assets && type != NULL && g_strv_contains(fresh_types, type))
        add_header(headers, "Cache-Control", "no-cache");
    for (const cJSON *header = sent != NULL ? sent->child : NULL; header != NULL; header = header->next) {
        g_autofree char *value = sc_alias_for_browser(settings, cJSON_GetStringValue(header));
        add_header(headers, header->string, value);
    }
    return headers;
}

/* Headers set here do not follow a redirect: its next hop is paused and judged by itself. */
void sc_intercept_add_headers(const ScLoadSettings *settings, const ScSite *site, const cJSON *paused,
                              const char *referrer, cJSON *answer)
{
    g_autoptr(ScUrl) url = sc_url_parse(sc_json_string(sc_json_get(paused, "request"), "url"));
    if (url != NULL && sc_site_trusts(site, url))
        cJSON_AddItemToObject(answer, "headers", headers_for(settings, site, paused, referrer));
}

static bool shares_host_with_reference(const ScLoadSettings *settings)
{
    const ScSite *reference = settings->sites[SC_SIDE_REFERENCE];
    return reference != NULL &&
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

cJSON *sc_intercept_cookies(const ScLoadSettings *settings, const ScSite *site)
{
    if (site->credentials->cookies->len == 0)
        return NULL;
    cJSON *cookies = cJSON_CreateArray();
    for (guint i = 0; i < site->credentials->cookies->len; i++)
        cJSON_AddItemToArray(cookies, describe_cookie(settings, site, site->credentials->cookies->pdata[i]));
    return sc_params("cookies", cookies, NULL);
}
