#include "browser/guard/scripts.h"

#include "browser/pool/scripts.h"
#include "model/json.h"
#include "model/known.h"
#include "model/text.h"

#define BINDING "sitecheckGuard"

typedef struct {
    ScGuardScripts *owner;
    char *session;
    bool is_worker;
    bool is_armed;
    bool is_tab;
    bool has_ended;
} Target;

struct ScGuardScripts {
    ScConnection *connection;
    ScScriptReportFunc *on_report;
    void *data;
    char **allowed;         /* NULL until it is armed. */
    GHashTable *by_session; /* The tab's too. */
};

static void call(Target *target, const char *method, cJSON *params, ScReplyFunc on_reply)
{
    sc_connection_call(target->owner->connection,
                       &(ScCall){target->session, method, params, on_reply, target, G_MAXINT});
}

static char *guard_source(const ScGuardScripts *scripts)
{
    cJSON *options = sc_params(
        "allowed", scripts->allowed != NULL ? sc_json_strings(scripts->allowed) : cJSON_CreateNull(),
        "devSocket", cJSON_CreateString(SC_DEV_SOCKET), NULL);
    return sc_script_with_options(sc_script_guard, options);
}

static void on_ran(cJSON *result, G_GNUC_UNUSED const char *error, void *data)
{
    ((Target *)data)->is_armed = sc_json_bool(sc_json_get(result, "result"), "value");
}

static void on_ran_in_frames(cJSON *result, G_GNUC_UNUSED const char *error, void *data)
{
    Target *target = data;
    /* This fails in a browser that is too old to run a script for new documents in those that it has. */
    const char *proof = "globalThis[Symbol.for('sitecheck guard')].armed";
    if (target->is_tab && result != NULL)
        call(target, "Runtime.evaluate", sc_params("expression", cJSON_CreateString(proof), NULL), on_ran);
    else
        target->is_armed = result != NULL;
}

static void run_script(Target *target)
{
    g_autofree char *source = guard_source(target->owner);
    if (target->is_worker)
        call(target, "Runtime.evaluate", sc_params("expression", cJSON_CreateString(source), NULL), on_ran);
    else
        call(target, "Page.addScriptToEvaluateOnNewDocument",
             sc_params("source", cJSON_CreateString(source), "runImmediately", cJSON_CreateTrue(), NULL),
             target->owner->allowed != NULL ? on_ran_in_frames : NULL);
}

static void set_up(Target *target)
{
    call(target, "Runtime.addBinding", sc_params("name", cJSON_CreateString(BINDING), NULL), NULL);
    run_script(target);
    call(target, "Target.setAutoAttach",
         cJSON_Parse(
             "{\"autoAttach\":true,\"waitForDebuggerOnStart\":true,\"flatten\":true,"
             "\"filter\":[{\"type\":\"worker\"},{\"type\":\"service_worker\"},{\"type\":\"iframe\"}]}"),
         NULL);
}

static void free_target(gpointer data)
{
    Target *target = data;
    sc_connection_forget(target->owner->connection, target);
    g_free(target->session);
    g_free(target);
}

static Target *add_target(ScGuardScripts *scripts, const char *session, bool is_worker)
{
    Target *target = g_new(Target, 1);
    *target = (Target){.owner = scripts, .session = g_strdup(session), .is_worker = is_worker};
    g_hash_table_replace(scripts->by_session, target->session, target);
    return target;
}

ScGuardScripts *sc_guard_scripts_new(ScConnection *connection, const char *session,
                                     ScScriptReportFunc *on_report, void *data)
{
    ScGuardScripts *scripts = g_new(ScGuardScripts, 1);
    *scripts = (ScGuardScripts){connection, on_report, data, NULL,
                                g_hash_table_new_full(g_str_hash, g_str_equal, NULL, free_target)};
    Target *tab = add_target(scripts, session, false);
    tab->is_tab = true;
    set_up(tab);
    return scripts;
}

void sc_guard_scripts_free(ScGuardScripts *scripts)
{
    if (scripts == NULL)
        return;
    g_hash_table_unref(scripts->by_session);
    g_strfreev(scripts->allowed);
    g_free(scripts);
}

void sc_guard_scripts_event(ScGuardScripts *scripts, const char *method, const cJSON *params)
{
    if (g_str_equal(method, "Target.attachedToTarget"))
        sc_guard_scripts_adopt(scripts, params);
    else if (g_str_equal(method, "Target.detachedFromTarget"))
        sc_guard_scripts_drop(scripts, params);
    else if (g_str_equal(method, "Runtime.bindingCalled") &&
             sc_text_equal(sc_json_string(params, "name"), BINDING))
        scripts->on_report(sc_json_string(params, "payload"), scripts->data);
}

static void start(Target *target)
{
    target->has_ended = false;
    if (!target->is_worker)
        call(target, "Page.enable", NULL, NULL);
    call(target, "Runtime.enable", NULL, NULL);
    set_up(target);
    call(target, "Runtime.runIfWaitingForDebugger", NULL, NULL);
}

static void on_target_event(const char *method, cJSON *params, void *data)
{
    Target *target = data;
    /* A service worker that starts again keeps its session. */
    if (g_str_equal(method, "Inspector.targetReloadedAfterCrash"))
        start(target);
    else if (g_str_equal(method, "Inspector.targetCrashed"))
        target->has_ended = true;
    else
        sc_guard_scripts_event(target->owner, method, params);
}

void sc_guard_scripts_adopt(ScGuardScripts *scripts, const cJSON *attached)
{
    const char *session = sc_json_string(attached, "sessionId");
    if (session == NULL)
        return;
    const char *type = sc_json_string(sc_json_get(attached, "targetInfo"), "type");
    Target *target = add_target(scripts, session, !sc_text_equal(type, "iframe"));
    sc_connection_listen(scripts->connection, session, on_target_event, target);
    start(target);
}

void sc_guard_scripts_precede_worker(ScGuardScripts *scripts, const char *session)
{
    g_autofree char *source = guard_source(scripts);
    sc_connection_call(scripts->connection,
                       &(ScCall){.session = session,
                                 .method = "Runtime.evaluate",
                                 .params = sc_params("expression", cJSON_CreateString(source), NULL)});
}

void sc_guard_scripts_drop(ScGuardScripts *scripts, const cJSON *detached)
{
    const char *session = sc_json_string(detached, "sessionId");
    if (session != NULL)
        g_hash_table_remove(scripts->by_session, session);
}

static gboolean is_worker(G_GNUC_UNUSED gpointer session, gpointer target, G_GNUC_UNUSED gpointer data)
{
    return ((const Target *)target)->is_worker;
}

bool sc_guard_scripts_have_worker(const ScGuardScripts *scripts)
{
    return g_hash_table_find(scripts->by_session, is_worker, NULL) != NULL;
}

void sc_guard_scripts_arm(ScGuardScripts *scripts, char *const *allowed)
{
    if (scripts->allowed != NULL &&
        g_strv_equal((const char *const *)scripts->allowed, (const char *const *)allowed))
        return;
    g_strfreev(scripts->allowed);
    scripts->allowed = g_strdupv((char **)allowed);
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, scripts->by_session);
    for (gpointer target; g_hash_table_iter_next(&iterator, NULL, &target);) {
        ((Target *)target)->is_armed = false;
        run_script(target);
    }
}

static gboolean is_unarmed(G_GNUC_UNUSED gpointer session, gpointer target, G_GNUC_UNUSED gpointer data)
{
    return !((const Target *)target)->is_armed && !((const Target *)target)->has_ended;
}

bool sc_guard_scripts_are_armed(const ScGuardScripts *scripts)
{
    return g_hash_table_find(scripts->by_session, is_unarmed, NULL) == NULL;
}
