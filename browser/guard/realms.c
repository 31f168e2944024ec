#include "browser/guard/realms.h"

#include "browser/pool/scripts.h"
#include "model/json.h"
#include "model/known.h"
#include "model/text.h"

#define BINDING "sitecheckGuard"

typedef struct {
    ScRealms *owner;
    char *session;
    bool is_worker;
    bool is_armed;
    bool is_tab;
    bool has_ended;
} Realm;

struct ScRealms {
    ScConnection *connection;
    ScRealmReportFunc *on_report;
    void *data;
    char **allowed;         /* NULL until it is armed. */
    GHashTable *by_session; /* The tab's too. */
};

static void call(Realm *realm, const char *method, cJSON *params, ScReplyFunc on_reply)
{
    sc_connection_call(realm->owner->connection,
                       &(ScCall){realm->session, method, params, on_reply, realm, G_MAXINT});
}

static char *guard_source(const ScRealms *realms)
{
    cJSON *options =
        sc_params("allowed", realms->allowed != NULL ? sc_json_strings(realms->allowed) : cJSON_CreateNull(),
                  "devSocket", cJSON_CreateString(SC_DEV_SOCKET), NULL);
    return sc_script_with_options(sc_script_guard, options);
}

static void on_ran(cJSON *result, G_GNUC_UNUSED const char *error, void *data)
{
    ((Realm *)data)->is_armed = sc_json_bool(sc_json_get(result, "result"), "value");
}

static void on_ran_in_frames(cJSON *result, G_GNUC_UNUSED const char *error, void *data)
{
    Realm *realm = data;
    /* This fails in a browser that is too old to run a script for new documents in those that it has. */
    const char *proof = "globalThis[Symbol.for('sitecheck guard')].armed";
    if (realm->is_tab && result != NULL)
        call(realm, "Runtime.evaluate", sc_params("expression", cJSON_CreateString(proof), NULL), on_ran);
    else
        realm->is_armed = result != NULL;
}

static void run_script(Realm *realm)
{
    g_autofree char *source = guard_source(realm->owner);
    if (realm->is_worker)
        call(realm, "Runtime.evaluate", sc_params("expression", cJSON_CreateString(source), NULL), on_ran);
    else
        call(realm, "Page.addScriptToEvaluateOnNewDocument",
             sc_params("source", cJSON_CreateString(source), "runImmediately", cJSON_CreateTrue(), NULL),
             realm->owner->allowed != NULL ? on_ran_in_frames : NULL);
}

static void set_up(Realm *realm)
{
    call(realm, "Runtime.addBinding", sc_params("name", cJSON_CreateString(BINDING), NULL), NULL);
    run_script(realm);
    call(realm, "Target.setAutoAttach",
         cJSON_Parse(
             "{\"autoAttach\":true,\"waitForDebuggerOnStart\":true,\"flatten\":true,"
             "\"filter\":[{\"type\":\"worker\"},{\"type\":\"service_worker\"},{\"type\":\"iframe\"}]}"),
         NULL);
}

static void free_realm(gpointer data)
{
    Realm *realm = data;
    sc_connection_forget(realm->owner->connection, realm);
    g_free(realm->session);
    g_free(realm);
}

static Realm *add_realm(ScRealms *realms, const char *session, bool is_worker)
{
    Realm *realm = g_new(Realm, 1);
    *realm = (Realm){.owner = realms, .session = g_strdup(session), .is_worker = is_worker};
    g_hash_table_replace(realms->by_session, realm->session, realm);
    return realm;
}

ScRealms *sc_realms_new(ScConnection *connection, const char *session, ScRealmReportFunc *on_report,
                        void *data)
{
    ScRealms *realms = g_new(ScRealms, 1);
    *realms = (ScRealms){connection, on_report, data, NULL,
                         g_hash_table_new_full(g_str_hash, g_str_equal, NULL, free_realm)};
    Realm *tab = add_realm(realms, session, false);
    tab->is_tab = true;
    set_up(tab);
    return realms;
}

void sc_realms_free(ScRealms *realms)
{
    if (realms == NULL)
        return;
    g_hash_table_unref(realms->by_session);
    g_strfreev(realms->allowed);
    g_free(realms);
}

void sc_realms_event(ScRealms *realms, const char *method, const cJSON *params)
{
    if (g_str_equal(method, "Target.attachedToTarget"))
        sc_realms_adopt(realms, params);
    else if (g_str_equal(method, "Target.detachedFromTarget"))
        sc_realms_drop(realms, params);
    else if (g_str_equal(method, "Runtime.bindingCalled") &&
             sc_text_equal(sc_json_string(params, "name"), BINDING))
        realms->on_report(sc_json_string(params, "payload"), realms->data);
}

static void start(Realm *realm)
{
    realm->has_ended = false;
    if (!realm->is_worker)
        call(realm, "Page.enable", NULL, NULL);
    call(realm, "Runtime.enable", NULL, NULL);
    set_up(realm);
    call(realm, "Runtime.runIfWaitingForDebugger", NULL, NULL);
}

static void on_realm_event(const char *method, cJSON *params, void *data)
{
    Realm *realm = data;
    /* A service worker that starts again keeps its session. */
    if (g_str_equal(method, "Inspector.targetReloadedAfterCrash"))
        start(realm);
    else if (g_str_equal(method, "Inspector.targetCrashed"))
        realm->has_ended = true;
    else
        sc_realms_event(realm->owner, method, params);
}

void sc_realms_adopt(ScRealms *realms, const cJSON *attached)
{
    const char *session = sc_json_string(attached, "sessionId");
    if (session == NULL)
        return;
    const char *type = sc_json_string(sc_json_get(attached, "targetInfo"), "type");
    Realm *realm = add_realm(realms, session, !sc_text_equal(type, "iframe"));
    sc_connection_listen(realms->connection, session, on_realm_event, realm);
    start(realm);
}

void sc_realms_precede_worker(ScRealms *realms, const char *session)
{
    g_autofree char *source = guard_source(realms);
    sc_connection_call(realms->connection,
                       &(ScCall){.session = session,
                                 .method = "Runtime.evaluate",
                                 .params = sc_params("expression", cJSON_CreateString(source), NULL)});
}

void sc_realms_drop(ScRealms *realms, const cJSON *detached)
{
    const char *session = sc_json_string(detached, "sessionId");
    if (session != NULL)
        g_hash_table_remove(realms->by_session, session);
}

static gboolean is_worker(G_GNUC_UNUSED gpointer session, gpointer realm, G_GNUC_UNUSED gpointer data)
{
    return ((const Realm *)realm)->is_worker;
}

bool sc_realms_have_worker(const ScRealms *realms)
{
    return g_hash_table_find(realms->by_session, is_worker, NULL) != NULL;
}

void sc_realms_arm(ScRealms *realms, char *const *allowed)
{
    if (realms->allowed != NULL &&
        g_strv_equal((const char *const *)realms->allowed, (const char *const *)allowed))
        return;
    g_strfreev(realms->allowed);
    realms->allowed = g_strdupv((char **)allowed);
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, realms->by_session);
    for (gpointer realm; g_hash_table_iter_next(&iterator, NULL, &realm);) {
        ((Realm *)realm)->is_armed = false;
        run_script(realm);
    }
}

static gboolean is_unarmed(G_GNUC_UNUSED gpointer session, gpointer realm, G_GNUC_UNUSED gpointer data)
{
    return !((const Realm *)realm)->is_armed && !((const Realm *)realm)->has_ended;
}

bool sc_realms_are_armed(const ScRealms *realms)
{
    return g_hash_table_find(realms->by_session, is_unarmed, NULL) == NULL;
}
