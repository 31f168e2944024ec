#include "browser/pool/port_cookies.h"

#include "browser/traffic/tab_traffic.h"
#include "browser/visit/response.h"
#include "model/each.h"
#include "model/json.h"
#include "model/text.h"

/* A request or a response that waits for its cookies. */
typedef struct {
    GHashTable *waiting; /* The set that owns it. */
    const ScTarget *page;
    const ScSite *site;
    int from_port;
    int to_port;
    char **sent; /* For a response, each name=value that its request carried. NULL for a request. */
    char *session;
    ScCall answer;
} Held;

static void free_held(gpointer data)
{
    Held *held = data;
    sc_connection_forget(held->page->connection, held);
    g_strfreev(held->sent);
    cJSON_Delete(held->answer.params);
    g_free(held->session);
    g_free(held);
}

GHashTable *sc_port_cookies_new(void)
{
    return g_hash_table_new_full(NULL, NULL, free_held, NULL);
}

/* A cookie that the browser refuses here, it would have refused from the site too. */
static void on_carried(G_GNUC_UNUSED cJSON *result, G_GNUC_UNUSED const char *error, void *data)
{
    Held *held = data;
    sc_connection_call(held->page->connection, &held->answer);
    held->answer.params = NULL;
    g_hash_table_remove(held->waiting, held);
}

static bool is_given(const ScSite *site, const char *name)
{
    SC_EACH_POINTER (const ScCookie, given, site->credentials->cookies) {
        if (given->domain == NULL && sc_text_equal(given->name, name))
            return true;
    }
    return false;
}

static bool was_sent(const Held *held, const cJSON *cookie)
{
    g_autofree char *pair =
        g_strconcat(sc_json_string(cookie, "name"), "=", sc_json_string(cookie, "value"), NULL);
    return held->sent != NULL && pair != NULL && g_strv_contains((const char *const *)held->sent, pair);
}

static bool is_at(const Held *held, const cJSON *cookie, int port)
{
    return sc_json_int(cookie, "sourcePort") == port &&
           sc_text_equal(sc_json_string(cookie, "domain"), held->site->start->host);
}

static bool is_still_there(const Held *held, const cJSON *jar, const char *name)
{
    for (const cJSON *cookie = jar->child; cookie != NULL; cookie = cookie->next) {
        if (is_at(held, cookie, held->from_port) && sc_text_equal(sc_json_string(cookie, "name"), name))
            return true;
    }
    return false;
}

/* We are not shown Set-Cookie, so what a response changed is told from what its request carried. */
static cJSON *list_changes(const Held *held, const cJSON *jar)
{
    cJSON *changes = cJSON_CreateArray();
    for (const cJSON *cookie = cJSON_GetArrayItem(jar, 0); cookie != NULL; cookie = cookie->next) {
        const char *name = sc_json_string(cookie, "name");
        bool is_new = is_at(held, cookie, held->from_port) && !was_sent(held, cookie) &&
                      (held->sent != NULL || !is_given(held->site, name));
        bool is_gone =
            is_at(held, cookie, held->to_port) && was_sent(held, cookie) && !is_still_there(held, jar, name);
        if (!is_new && !is_gone)
            continue;
        cJSON *change = cJSON_Duplicate(cookie, true);
        cJSON_ReplaceItemInObject(change, "sourcePort", cJSON_CreateNumber(held->to_port));
        if (is_gone)
            cJSON_ReplaceItemInObject(change, "expires", cJSON_CreateNumber(1));
        cJSON_AddItemToArray(changes, change);
    }
    return changes;
}

static void on_jar(cJSON *result, const char *error, void *data)
{
    Held *held = data;
    if (error != NULL) {
        sc_target_fail(held->page, error);
        return;
    }
    cJSON *changes = list_changes(held, sc_json_get(result, "cookies"));
    sc_connection_call(held->page->connection,
                       &(ScCall){held->page->session, "Network.setCookies",
                                 sc_params("cookies", changes, NULL), on_carried, held, 0});
}

bool sc_is_other_port(const ScLoadSettings *settings, const ScSite *site, const ScUrl *url)
{
    if (!settings->binds_cookies || site == NULL || url == NULL)
        return false;
    for (int side = 0; side < SC_SIDE_COUNT && settings->sites[side] != NULL; side++) {
        if (sc_site_trusts(settings->sites[side], url))
            return false;
    }
    return g_str_equal(url->host, site->start->host);
}

void sc_port_cookies_carry(GHashTable *waiting, const ScTarget *page, const ScSite *site, const ScUrl *url,
                           const cJSON *paused, const ScCall *answer)
{
    bool is_response = sc_paused_is_response(paused);
    const char *sent = sc_response_header(sc_json_get(paused, "request"), "Cookie");
    Held *held = g_new(Held, 1);
    *held = (Held){.waiting = waiting,
                   .page = page,
                   .site = site,
                   .from_port = is_response ? url->port : site->start->port,
                   .to_port = is_response ? site->start->port : url->port,
                   .sent = is_response ? g_strsplit(sent != NULL ? sent : "", "; ", -1) : NULL,
                   .session = g_strdup(answer->session),
                   .answer = *answer};
    held->answer.session = held->session;
    if (!is_response && !cJSON_HasObjectItem(answer->params, "interceptResponse"))
        cJSON_AddTrueToObject(answer->params, "interceptResponse");
    g_hash_table_add(waiting, held);
    cJSON *context = sc_params("browserContextId", cJSON_CreateString(page->context), NULL);
    sc_connection_call(page->connection, &(ScCall){NULL, "Storage.getCookies", context, on_jar, held, 0});
}
