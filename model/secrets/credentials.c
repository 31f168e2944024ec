#include "model/secrets/credentials.h"

#include <string.h>

static ScPair *pair_new(const char *name, const char *value)
{
    ScPair pair = {g_strdup(name), g_strdup(value)};
    return g_memdup2(&pair, sizeof pair);
}

static void pair_free(gpointer data)
{
    ScPair *pair = data;
    g_free(pair->name);
    g_free(pair->value);
    g_free(pair);
}

static void cookie_free(gpointer data)
{
    ScCookie *cookie = data;
    g_free(cookie->name);
    g_free(cookie->value);
    g_free(cookie->domain);
    g_free(cookie->path);
    g_free(cookie->same_site);
    g_free(cookie->partition);
    g_free(cookie);
}

static void storage_free(gpointer data)
{
    ScOriginStorage *storage = data;
    g_free(storage->origin);
    g_ptr_array_unref(storage->items);
    cJSON_Delete(storage->databases);
    g_free(storage);
}

ScCredentials *sc_credentials_new(void)
{
    ScCredentials *credentials = g_new0(ScCredentials, 1);
    credentials->headers = g_ptr_array_new_with_free_func(pair_free);
    credentials->cookies = g_ptr_array_new_with_free_func(cookie_free);
    credentials->storage = g_ptr_array_new_with_free_func(storage_free);
    return credentials;
}

ScCredentials *sc_credentials_copy(const ScCredentials *credentials)
{
    ScCredentials *copy = sc_credentials_new();
    for (guint i = 0; i < credentials->headers->len; i++) {
        const ScPair *header = credentials->headers->pdata[i];
        sc_credentials_add_header(copy, header->name, header->value);
    }
    for (guint i = 0; i < credentials->cookies->len; i++)
        sc_credentials_add_cookie(copy, credentials->cookies->pdata[i]);
    for (guint i = 0; i < credentials->storage->len; i++) {
        const ScOriginStorage *storage = credentials->storage->pdata[i];
        for (guint n = 0; n < storage->items->len; n++) {
            const ScPair *item = storage->items->pdata[n];
            sc_credentials_add_storage(copy, storage->origin, item->name, item->value);
        }
        if (storage->databases != NULL)
            sc_credentials_set_databases(copy, storage->origin, storage->databases);
    }
    copy->basic_auth = g_strdup(credentials->basic_auth);
    copy->site_password = g_strdup(credentials->site_password);
    copy->user = g_strdup(credentials->user);
    copy->password = g_strdup(credentials->password);
    copy->in_recording = credentials->in_recording;
    return copy;
}

void sc_credentials_free(ScCredentials *credentials)
{
    if (credentials == NULL)
        return;
    g_ptr_array_unref(credentials->headers);
    g_ptr_array_unref(credentials->cookies);
    g_ptr_array_unref(credentials->storage);
    g_free(credentials->basic_auth);
    g_free(credentials->site_password);
    g_free(credentials->user);
    g_free(credentials->password);
    cJSON_Delete(credentials->stored);
    g_free(credentials);
}

void sc_credentials_add_header(ScCredentials *credentials, const char *name, const char *value)
{
    g_ptr_array_add(credentials->headers, pair_new(name, value));
}

void sc_credentials_set_basic_auth(ScCredentials *credentials, const char *user_and_password)
{
    g_autofree char *encoded = g_base64_encode((const guchar *)user_and_password, strlen(user_and_password));
    g_autofree char *value = g_strconcat("Basic ", encoded, NULL);
    sc_credentials_add_header(credentials, "Authorization", value);
    g_free(credentials->basic_auth);
    credentials->basic_auth = g_strdup(user_and_password);
}

void sc_credentials_add_cookie(ScCredentials *credentials, const ScCookie *cookie)
{
    ScCookie *copy = g_memdup2(cookie, sizeof *cookie);
    copy->name = g_strdup(cookie->name);
    copy->value = g_strdup(cookie->value);
    copy->domain = g_strdup(cookie->domain);
    copy->path = g_strdup(cookie->path != NULL ? cookie->path : "/");
    copy->same_site = g_strdup(cookie->same_site);
    copy->partition = g_strdup(cookie->partition);
    g_ptr_array_add(credentials->cookies, copy);
}

static ScOriginStorage *storage_of(ScCredentials *credentials, const char *origin)
{
    GPtrArray *all = credentials->storage;
    ScOriginStorage *storage = all->len > 0 ? all->pdata[all->len - 1] : NULL;
    if (storage == NULL || !g_str_equal(storage->origin, origin)) {
        storage = g_new(ScOriginStorage, 1);
        *storage = (ScOriginStorage){g_strdup(origin), g_ptr_array_new_with_free_func(pair_free), NULL};
        g_ptr_array_add(all, storage);
    }
    return storage;
}

void sc_credentials_add_storage(ScCredentials *credentials, const char *origin, const char *name,
                                const char *value)
{
    g_ptr_array_add(storage_of(credentials, origin)->items, pair_new(name, value));
}

void sc_credentials_set_databases(ScCredentials *credentials, const char *origin, const cJSON *databases)
{
    ScOriginStorage *storage = storage_of(credentials, origin);
    cJSON_Delete(storage->databases);
    storage->databases = cJSON_Duplicate(databases, true);
}

bool sc_credentials_is_empty(const ScCredentials *credentials)
{
    return credentials->headers->len + credentials->cookies->len + credentials->storage->len == 0 &&
           credentials->site_password == NULL && credentials->password == NULL && !credentials->in_recording;
}

bool sc_credentials_sign_in(const ScCredentials *credentials)
{
    for (guint i = 0; i < credentials->cookies->len; i++) {
        if (!((const ScCookie *)credentials->cookies->pdata[i])->only_unlocks)
            return true;
    }
    return credentials->headers->len > (credentials->basic_auth != NULL ? 1U : 0U) ||
           credentials->storage->len > 0 || credentials->stored != NULL || credentials->password != NULL ||
           credentials->in_recording;
}
