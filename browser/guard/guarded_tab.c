/* Socket messages are no requests, so the browser cannot hold them back. inject/guard.js does, in every
 * document and worker of a tab that is to be pressed. */
#include "browser/guard/guard.h"
#include "browser/pool/scripts.h"
#include "model/json.h"
#include "model/known.h"
#include "model/text.h"

#define BINDING "sitecheckGuard"

typedef struct {
    ScGuardedTab *tab;
    char *session;
    bool is_worker;
    bool is_armed;
    bool has_ended;
} Target;

static void call(Target *target, const char *method, cJSON *params, ScReplyFunc on_reply)
{
    sc_connection_call(target->tab->connection,
                       &(ScCall){target->session, method, params, on_reply, target, G_MAXINT});
}

static char *guard_source(const ScGuardedTab *tab)
{
    cJSON *options =
        sc_params("allowed", tab->allowed != NULL ? sc_json_strings(tab->allowed) : cJSON_CreateNull(),
                  "devSocket", cJSON_CreateString(SC_DEV_SOCKET), NULL);
    return sc_script_with_options(sc_script_guard, options);
}

/* After an error in either of these two, the target stays unarmed, and nothing is pressed. */
static void on_ran(cJSON *result, G_GNUC_UNUSED const char *error, void *data)
{
    ((Target *)data)->is_armed = sc_json_bool(sc_json_get(result, "result"), "value");
}

static void on_ran_in_frames(cJSON *result, G_GNUC_UNUSED const char *error, void *data)
{
    Target *target = data;
    /* This fails in a browser that is too old to run a script for new documents in those that it has. */
    const char *proof = "globalThis[Symbol.for('sitecheck guard')].armed";
    if (g_str_equal(target->session, target->tab->session) && result != NULL)
        call(target, "Runtime.evaluate", sc_params("expression", cJSON_CreateString(proof), NULL), on_ran);
    else
        target->is_armed = result != NULL;
}

static void run_script(Target *target)
{
    g_autofree char *source = guard_source(target->tab);
    if (target->is_worker)
        call(target, "Runtime.evaluate", sc_params("expression", cJSON_CreateString(source), NULL), on_ran);
    else
        call(target, "Page.addScriptToEvaluateOnNewDocument",
             sc_params("source", cJSON_CreateString(source), "runImmediately", cJSON_CreateTrue(), NULL),
             target->tab->allowed != NULL ? on_ran_in_frames : NULL);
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
    sc_connection_forget(target->tab->connection, target);
    g_free(target->session);
    g_free(target);
}

static Target *add_target(ScGuardedTab *tab, const char *session, bool is_worker)
{
    Target *target = g_new(Target, 1);
    *target = (Target){.tab = tab, .session = g_strdup(session), .is_worker = is_worker};
    g_hash_table_replace(tab->targets, target->session, target);
    return target;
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
        sc_guarded_tab_target_event(target->tab, method, params);
}

/* The worker or frame is waiting to run. */
static void adopt(ScGuardedTab *tab, const char *session, const cJSON *attached)
{
    const char *type = sc_json_string(sc_json_get(attached, "targetInfo"), "type");
    Target *target = add_target(tab, session, !sc_text_equal(type, "iframe"));
    sc_connection_listen(tab->connection, session, on_target_event, target);
    start(target);
}

/* The script tells "held", "asked", or "open" and an address. */
static void take_report(const ScGuardedTab *tab, const char *report)
{
    if (report != NULL && g_str_has_prefix(report, "open "))
        tab->handlers.on_hold(SC_HOLD_POP_UP, report + sizeof "open", tab->handlers.data);
    else
        tab->handlers.on_hold(sc_text_equal(report, "held") ? SC_HOLD_OTHER : SC_HOLD_NOTHING, NULL,
                              tab->handlers.data);
}

void sc_guarded_tab_target_event(ScGuardedTab *tab, const char *method, const cJSON *params)
{
    const char *session = sc_json_string(params, "sessionId");
    if (session != NULL && g_str_equal(method, "Target.attachedToTarget"))
        adopt(tab, session, params);
    else if (session != NULL && g_str_equal(method, "Target.detachedFromTarget"))
        g_hash_table_remove(tab->targets, session);
    else if (g_str_equal(method, "Runtime.bindingCalled") &&
             sc_text_equal(sc_json_string(params, "name"), BINDING))
        take_report(tab, sc_json_string(params, "payload"));
}

/* A shared worker starts as soon as any of its sessions lets it, so the script must run in this one too. */
void sc_guarded_tab_precede_worker(ScGuardedTab *tab, const char *session)
{
    if (tab == NULL || tab->targets == NULL)
        return;
    g_autofree char *source = guard_source(tab);
    sc_connection_call(tab->connection,
                       &(ScCall){.session = session,
                                 .method = "Runtime.evaluate",
                                 .params = sc_params("expression", cJSON_CreateString(source), NULL)});
}

void sc_guarded_tab_prepare(ScGuardedTab *tab, const ScGuardHandlers *handlers)
{
    tab->handlers = *handlers;
    tab->targets = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, free_target);
    set_up(add_target(tab, tab->session, false));
}

static void arm_target(G_GNUC_UNUSED gpointer session, gpointer target, G_GNUC_UNUSED gpointer data)
{
    ((Target *)target)->is_armed = false;
    run_script(target);
}

void sc_guarded_tab_arm(ScGuardedTab *tab, ScRisk risk)
{
    ScSituation *situation = &tab->traffic->situation;
    situation->moment = SC_MOMENT_PRESSING;
    situation->risk = MAX(situation->risk, risk);
    /* A press that leaves the page blank does not wait for what its load was denied. */
    g_ptr_array_set_size(tab->traffic->held, 0);
    g_auto(GStrv) before = tab->allowed;
    tab->allowed = sc_policy_socket_globs(&tab->traffic->run->policy, situation);
    if (before == NULL || !g_strv_equal((const char *const *)before, (const char *const *)tab->allowed))
        g_hash_table_foreach(tab->targets, arm_target, NULL);
}

static gboolean is_unarmed(G_GNUC_UNUSED gpointer session, gpointer target, G_GNUC_UNUSED gpointer data)
{
    return !((const Target *)target)->is_armed && !((const Target *)target)->has_ended;
}

bool sc_guarded_tab_is_armed(const ScGuardedTab *tab)
{
    return tab != NULL && tab->traffic->situation.moment == SC_MOMENT_PRESSING &&
           g_hash_table_find(tab->targets, is_unarmed, NULL) == NULL;
}

static gboolean is_worker(G_GNUC_UNUSED gpointer session, gpointer target, G_GNUC_UNUSED gpointer data)
{
    return ((const Target *)target)->is_worker;
}

bool sc_guarded_tab_has_worker(const ScGuardedTab *tab)
{
    return g_hash_table_find(tab->targets, is_worker, NULL) != NULL;
}
