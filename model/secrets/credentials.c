#include "model/secrets/credentials.h"

#include <string.h>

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

ScCredentials *sc_credentials_new(void)
{
    ScCredentials *credentials = g_new0(ScCredentials, 1);
    credentials->headers = g_ptr_array_new_with_free_func(pair_free);
    credentials->cookies = g_ptr_array_new_with_free_func(cookie_free);
    credentials->storage = cJSON_CreateObject();
    return credentials;
}

ScCredentials *sc_credentials_copy(const ScCredentials *credentials)
{
    ScCredentials *copy = g_new0(ScCredentials, 1);
    copy->headers = g_ptr_array_ref(credentials->headers);
    copy->cookies = g_ptr_array_new_with_free_func(cookie_free);
    for (guint i = 0; i < credentials->cookies->len; i++)
        sc_credentials_add_cookie(copy, credentials->cookies->pdata[i]);
    copy->storage = cJSON_Duplicate(credentials->storage, true);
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
    cJSON_Delete(credentials->storage);
    g_free(credentials->basic_auth);
    g_free(credentials->site_password);
    g_free(credentials->user);
    g_free(credentials->password);
    cJSON_Delete(credentials->stored);
    g_free(credentials);
}

void sc_credentials_add_header(ScCredentials *credentials, const char *name, const char *value)
{
    ScPair header = {g_strdup(name), g_strdup(value)};
    g_ptr_array_add(credentials->headers, g_memdup2(&header, sizeof header));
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

static cJSON *storage_of(ScCredentials *credentials, const char *origin)
{
    cJSON *storage = cJSON_GetArrayItem(credentials->storage, cJSON_GetArraySize(credentials->storage) - 1);
    if (storage == NULL || !g_str_equal(storage->string, origin)) {
        storage = cJSON_AddObjectToObject(credentials->storage, origin);
        cJSON_AddObjectToObject(storage, "local");
    }
    return storage;
}

void sc_credentials_add_storage(ScCredentials *credentials, const char *origin, const char *name,
                                const char *value)
{
    cJSON_AddStringToObject(cJSON_GetObjectItem(storage_of(credentials, origin), "local"), name, value);
}

void sc_credentials_set_databases(ScCredentials *credentials, const char *origin, const cJSON *databases)
{
    cJSON *storage = storage_of(credentials, origin);
    cJSON_DeleteItemFromObject(storage, "playwrightDatabases");
    cJSON_AddItemToObject(storage, "playwrightDatabases", cJSON_Duplicate(databases, true));
}

bool sc_credentials_is_empty(const ScCredentials *credentials)
{
    return credentials->headers->len + credentials->cookies->len == 0 &&
           credentials->storage->child == NULL && credentials->site_password == NULL &&
           credentials->password == NULL && !credentials->in_recording;
}

bool sc_credentials_sign_in(const ScCredentials *credentials)
{
    for (guint i = 0; i < credentials->cookies->len; i++) {
        if (!((const ScCookie *)credentials->cookies->pdata[i])->only_unlocks)
            return true;
    }
    return credentials->headers->len > (credentials->basic_auth != NULL ? 1U : 0U) ||
           credentials->storage->child != NULL || credentials->stored != NULL ||
           credentials->password != NULL || credentials->in_recording;
}
