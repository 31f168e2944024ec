/* Reads what Playwright saves with context.storageState(), or a Netscape cookies.txt. */
#include "cli/options/json_file.h"
#include "cli/options/spec.h"
#include "model/text.h"
#include "model/url.h"
#include "net/cookie_file.h"

typedef bool (*ItemReader)(const ScJsonFile *file, const cJSON *item, ScCredentials *credentials,
                           GError **error);

static const char *same_site_of(const cJSON *item)
{
    static const char *const names[] = {"Strict", "Lax", "None"};
    const char *written = sc_json_string(item, "sameSite");
    for (size_t i = 0; written != NULL && i < G_N_ELEMENTS(names); i++) {
        if (g_ascii_strcasecmp(written, names[i]) == 0)
            return names[i];
    }
    return NULL;
}

/* -1 marks a session cookie. */
static bool has_expired(const cJSON *expires)
{
    return cJSON_IsNumber(expires) && expires->valuedouble >= 0 &&
           expires->valuedouble * G_USEC_PER_SEC < (double)g_get_real_time();
}

static bool check_cookie(const ScJsonFile *file, const cJSON *item, GError **error)
{
    const char *name = sc_json_string(item, "name");
    const char *value = sc_json_string(item, "value");
    const cJSON *expires = sc_json_get(item, "expires");
    if (name == NULL || value == NULL || sc_text_is_blank(sc_json_string(item, "domain")))
        return sc_json_file_fail(file, item, error,
                                 "a cookie needs \"name\", \"value\" and \"domain\", as strings");
    if (sc_text_matches(name, "[\\x00-\\x1f\\x7f;=]") || sc_text_matches(value, "[\\x00-\\x1f\\x7f;]"))
        return sc_json_file_fail(
            file, item, error,
            "this cookie holds a semicolon or a control character, which no browser can send");
    if (expires != NULL && !cJSON_IsNumber(expires) && !cJSON_IsNull(expires))
        return sc_json_file_fail(file, expires, error, "\"expires\" must be seconds since 1970, or -1");
    static const char *const switches[] = {"secure", "httpOnly"};
    for (size_t i = 0; i < G_N_ELEMENTS(switches); i++) {
        const cJSON *flag = sc_json_get(item, switches[i]);
        if (flag != NULL && !cJSON_IsBool(flag))
            return sc_json_file_fail(file, flag, error, "\"%s\" must be true or false, without quotes",
                                     switches[i]);
    }
    return true;
}

static bool read_partition(const ScJsonFile *file, const cJSON *item, ScCookie *cookie, GError **error)
{
    const cJSON *key = sc_json_get(item, "partitionKey");
    if (key == NULL || cJSON_IsNull(key))
        return true;
    /* Playwright writes the site alone, and Puppeteer and DevTools an object. */
    const char *site = cJSON_IsObject(key) ? sc_json_string(key, "topLevelSite") : cJSON_GetStringValue(key);
    const cJSON *is_foreign = cJSON_IsObject(key) ? sc_json_get(key, "hasCrossSiteAncestor")
                                                  : sc_json_get(item, "_crHasCrossSiteAncestor");
    g_autoptr(ScUrl) top = sc_url_parse(site);
    if (top == NULL)
        return sc_text_equal(site, "") ||
               sc_json_file_fail(file, key, error,
                                 "\"partitionKey\" must be a site, such as https://shop.example");
    cookie->partition = (char *)site;
    cookie->in_foreign_frame =
        cJSON_IsTrue(is_foreign) || !sc_host_is_within(cookie->domain + (*cookie->domain == '.'), top->host);
    return true;
}

static bool read_cookie(const ScJsonFile *file, const cJSON *item, ScCredentials *credentials, GError **error)
{
    if (!check_cookie(file, item, error))
        return false;
    if (has_expired(sc_json_get(item, "expires")))
        return true;
    g_autofree char *domain = g_ascii_strdown(sc_json_string(item, "domain"), -1);
    ScCookie cookie = {
        .name = (char *)sc_json_string(item, "name"),
        .value = (char *)sc_json_string(item, "value"),
        .domain = domain,
        .path = (char *)sc_json_string(item, "path"),
        .same_site = (char *)same_site_of(item),
        .secure = sc_json_bool(item, "secure"),
        .http_only = sc_json_bool(item, "httpOnly"),
    };
    if (!read_partition(file, item, &cookie, error))
        return false;
    sc_credentials_add_cookie(credentials, &cookie);
    return true;
}

static bool check_databases(const ScJsonFile *file, const cJSON *databases, GError **error)
{
    if (!cJSON_IsArray(databases))
        return sc_json_file_fail(file, databases, error, "\"indexedDB\" must be an array");
    for (const cJSON *database = databases->child; database != NULL; database = database->next) {
        const cJSON *stores = sc_json_get(database, "stores");
        if (sc_json_string(database, "name") == NULL || sc_json_int(database, "version") < 1 ||
            !cJSON_IsArray(stores))
            return sc_json_file_fail(file, database, error,
                                     "a database needs \"name\", \"version\" and \"stores\"");
        for (const cJSON *store = stores->child; store != NULL; store = store->next) {
            if (sc_json_string(store, "name") == NULL || !cJSON_IsArray(sc_json_get(store, "records")) ||
                !cJSON_IsArray(sc_json_get(store, "indexes")))
                return sc_json_file_fail(file, store, error,
                                         "a store needs \"name\", \"records\" and \"indexes\"");
        }
    }
    return true;
}

static bool read_origin(const ScJsonFile *file, const cJSON *item, ScCredentials *credentials, GError **error)
{
    g_autoptr(ScUrl) url = sc_url_parse(sc_json_string(item, "origin"));
    const cJSON *storage = sc_json_get(item, "localStorage");
    if (url == NULL || !cJSON_IsArray(storage))
        return sc_json_file_fail(
            file, item, error, "an origin needs \"origin\", an http(s) URL, and \"localStorage\", an array");
    for (const cJSON *entry = storage->child; entry != NULL; entry = entry->next) {
        const char *name = sc_json_string(entry, "name");
        const char *value = sc_json_string(entry, "value");
        if (name == NULL || value == NULL)
            return sc_json_file_fail(file, entry, error,
                                     "a localStorage entry needs \"name\" and \"value\", as strings");
        sc_credentials_add_storage(credentials, url->origin, name, value);
    }
    const cJSON *databases = sc_json_get(item, "indexedDB");
    if (databases != NULL && !check_databases(file, databases, error))
        return false;
    if (cJSON_GetArraySize(databases) > 0)
        sc_credentials_set_databases(credentials, url->origin, databases);
    return true;
}

static bool read_each(const ScJsonFile *file, const cJSON *list, ItemReader read, ScCredentials *credentials,
                      GError **error)
{
    if (list == NULL)
        return true;
    if (!cJSON_IsArray(list))
        return sc_json_file_fail(file, list, error, "\"%s\" must be an array", list->string);
    for (const cJSON *item = list->child; item != NULL; item = item->next) {
        if (!read(file, item, credentials, error))
            return false;
    }
    return true;
}

/* Expired cookies are left out. The error names file and line. */
bool sc_option_set_storage_state(const char *value, ScOptionField field, GError **error)
{
    ScCredentials *credentials = *(ScCredentials **)field.address;
    g_auto(ScJsonFile) file = {.path = value, .text = sc_text_read_file(value, error)};
    if (file.text == NULL)
        return false;
    if (sc_is_cookie_file(file.text))
        return sc_cookie_file_read(file.text, file.path, credentials, error);
    if (!sc_json_file_parse(&file, error))
        return false;
    const cJSON *cookies = sc_json_get(file.root, "cookies");
    const cJSON *origins = sc_json_get(file.root, "origins");
    if (cookies == NULL && origins == NULL)
        return sc_json_file_fail(&file, file.root, error,
                                 "not a storage state: it has neither \"cookies\" nor \"origins\"; save one "
                                 "with Playwright's context.storageState(), or pass a Netscape cookies.txt");
    return read_each(&file, cookies, read_cookie, credentials, error) &&
           read_each(&file, origins, read_origin, credentials, error);
}
