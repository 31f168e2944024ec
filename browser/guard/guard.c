#include "browser/guard/guard.h"

#include "browser/guard/scripts.h"
#include "browser/pool/alias.h"
#include "cdp/workers.h"
#include "model/json.h"
#include "model/text.h"

#include <string.h>

struct ScGuard {
    ScConnection *connection;
    const ScLoadSettings *settings; /* NULL once it holds all. */
    char *session;                  /* A session of its own with the browser. */
    void (*on_ready)(bool is_watching, void *data);
    void *data;
    GPtrArray *tabs;
    GHashTable *contexts;      /* The set of those of all its tabs so far. */
    GHashTable *closed_frames; /* The set of those of the tabs that have been freed. */
    GHashTable *lookups;       /* The set of open Lookup. */
};

struct ScGuardedTab {
    ScGuard *guard;
    char *context;
    char *frame;
    char *session;
    GHashTable *frames;      /* The set of those within the tab's page. */
    ScGuardScripts *scripts; /* NULL unless it is prepared. */
    ScGuardHandlers handlers;
    ScTabTraffic *traffic;
};

/* A paused request while the browser is asked whose it is, or a response while its body is read. */
typedef struct {
    ScGuard *guard;
    cJSON *paused;
} Lookup;

static void call(ScGuard *guard, const char *method, cJSON *params)
{
    sc_connection_call(guard->connection,
                       &(ScCall){.session = guard->session, .method = method, .params = params});
}

static ScGuardedTab *find_tab(const ScGuard *guard, const char *frame, const char *context)
{
    for (guint i = 0; i < guard->tabs->len; i++) {
        ScGuardedTab *tab = guard->tabs->pdata[i];
        if (sc_text_equal(context, tab->context) || sc_text_equal(frame, tab->frame) ||
            (frame != NULL && g_hash_table_contains(tab->frames, frame)))
            return tab;
    }
    return NULL;
}

static bool is_type(const cJSON *paused, const char *type)
{
    return sc_text_equal(sc_json_string(paused, "resourceType"), type);
}

static bool is_pressed(const ScGuardedTab *tab)
{
    return tab != NULL && sc_moment_is_pressing(tab->traffic->situation.moment);
}

static ScHold hold_of(const ScGuardedTab *tab, const cJSON *paused)
{
    bool is_main = sc_text_equal(sc_json_string(paused, "frameId"), tab->frame);
    if (is_type(paused, "Ping") || is_type(paused, "CSPViolationReport"))
        return SC_HOLD_UNSEEN;
    if (!is_type(paused, "Document"))
        return is_main && !sc_guard_scripts_have_worker(tab->scripts) ? SC_HOLD_REQUEST : SC_HOLD_OTHER;
    bool is_get = sc_text_equal(sc_json_string(sc_json_get(paused, "request"), "method"), "GET");
    return is_main && is_get ? SC_HOLD_NAVIGATION : SC_HOLD_OTHER;
}

static void send_answer(ScGuard *guard, ScCall answer)
{
    call(guard, answer.method, answer.params);
}

static void free_lookup(gpointer data)
{
    Lookup *lookup = data;
    sc_connection_forget(lookup->guard->connection, lookup);
    cJSON_Delete(lookup->paused);
    g_free(lookup);
}

static void look_up(ScGuard *guard, const cJSON *paused, ScCall question)
{
    Lookup *lookup = g_new(Lookup, 1);
    *lookup = (Lookup){guard, cJSON_Duplicate(paused, true)};
    g_hash_table_add(guard->lookups, lookup);
    question.data = lookup;
    sc_connection_call(guard->connection, &question);
}

static void report_failed_write(const ScGuard *guard, const cJSON *paused, const char *outcome)
{
    const ScGuardedTab *tab = find_tab(guard, sc_json_string(paused, "frameId"), NULL);
    const cJSON *request = sc_json_get(paused, "request");
    g_autoptr(ScUrl) url = sc_url_parse(sc_json_string(request, "url"));
    if (url == NULL || !is_pressed(tab))
        return;
    g_autofree char *description =
        g_strdup_printf("%s %s, which %s", sc_json_string(request, "method"), url->path, outcome);
    tab->handlers.on_failed_write(description, tab->handlers.data);
}

static void on_body(cJSON *result, G_GNUC_UNUSED const char *error, void *data)
{
    Lookup *lookup = data;
    g_autofree char *body = g_strdup(sc_json_string(result, "body"));
    gsize length = body != NULL ? strlen(body) : 0;
    if (length > 1 && sc_json_bool(result, "base64Encoded"))
        g_base64_decode_inplace(body, &length)[length] = '\0';
    if (sc_graphql_answer_failed(body))
        report_failed_write(lookup->guard, lookup->paused, "was answered with errors and no data");
    send_answer(lookup->guard, sc_paused_continue(lookup->paused));
    g_hash_table_remove(lookup->guard->lookups, lookup);
}

static void take_response(ScGuard *guard, const ScTabTraffic *traffic, const cJSON *paused)
{
    int status = sc_json_int(paused, "responseStatusCode");
    bool is_judged =
        sc_tab_traffic_note_response(traffic, paused) && sc_moment_is_pressing(traffic->situation.moment);
    ScCall answer = sc_paused_continue(paused);
    if (is_judged && (status == 404 || status == 405 || status >= 500)) {
        g_autofree char *outcome = g_strdup_printf("returned %d", status);
        report_failed_write(guard, paused, outcome);
    } else if (is_judged && (status == 200 || status == 400) && sc_paused_is_graphql(paused)) {
        look_up(guard, paused,
                (ScCall){guard->session, "Fetch.getResponseBody", answer.params, on_body, NULL, 0});
        return;
    }
    send_answer(guard, answer);
}

/* For a frame of which the browser knows nothing: it is gone, or lies deep in another site's. It gets to
 * read, as a pressed page does, unless all that is open is the user's own steps. */
static ScSituation stray_situation(const ScGuard *guard)
{
    ScSituation situation = {.moment = SC_MOMENT_PRESSING, .site = guard->settings->sites[SC_SIDE_CHECKED]};
    for (guint i = 0; i < guard->tabs->len; i++) {
        const ScSituation *open = &((const ScGuardedTab *)guard->tabs->pdata[i])->traffic->situation;
        if (sc_moment_is_users(open->moment))
            situation = *open;
        else if (open->moment != SC_MOMENT_GONE)
            return (ScSituation){.moment = SC_MOMENT_PRESSING, .site = open->site};
    }
    return situation;
}

static void decide(ScGuard *guard, const ScGuardedTab *tab, ScTabTraffic *traffic, const cJSON *paused,
                   bool is_page)
{
    if (sc_paused_is_response(paused)) {
        take_response(guard, traffic, paused);
        return;
    }
    ScCall answer;
    ScTreatment treatment = sc_tab_traffic_decide(traffic, paused, is_page, &answer);
    send_answer(guard, answer);
    if (treatment != SC_TREATMENT_HOLD || !is_pressed(tab))
        return;
    const cJSON *request = sc_json_get(paused, "request");
    const char *fragment = is_type(paused, "Document") ? sc_json_string(request, "urlFragment") : NULL;
    g_autofree char *url = g_strconcat(sc_json_string(request, "url"), fragment, NULL);
    tab->handlers.on_hold(hold_of(tab, paused), url, tab->handlers.data);
}

static void on_target_info(cJSON *result, G_GNUC_UNUSED const char *error, void *data)
{
    Lookup *lookup = data;
    ScGuard *guard = lookup->guard;
    const cJSON *info = sc_json_get(result, "targetInfo");
    const char *context = sc_json_string(info, "browserContextId");
    const char *frame = sc_json_string(lookup->paused, "frameId");
    const ScGuardedTab *tab = find_tab(guard, frame, context);
    bool is_stray = context == NULL && guard->settings != NULL &&
                    !(frame != NULL && g_hash_table_contains(guard->closed_frames, frame));
    ScTabTraffic unplaced =
        is_stray ? (ScTabTraffic){.run = guard->settings->traffic, .situation = stray_situation(guard)}
                 : (ScTabTraffic){0};
    /* Someone else's tab, in a browser that others use too. */
    if (context != NULL && !sc_guard_has_context(guard, context))
        send_answer(guard, sc_paused_continue(lookup->paused));
    else
        decide(guard, tab, tab != NULL ? tab->traffic : &unplaced, lookup->paused,
               sc_text_equal(sc_json_string(info, "type"), "page"));
    g_hash_table_remove(guard->lookups, lookup);
}

static void on_paused(ScGuard *guard, cJSON *paused)
{
    if (guard->settings != NULL)
        sc_alias_restore(guard->settings, paused);
    const char *frame = sc_json_string(paused, "frameId");
    const ScGuardedTab *tab = find_tab(guard, frame, NULL);
    if (tab != NULL) {
        decide(guard, tab, tab->traffic, paused, sc_text_equal(frame, tab->frame));
        return;
    }
    cJSON *params = sc_params("targetId", cJSON_CreateString(sc_text_is_blank(frame) ? "none" : frame), NULL);
    look_up(guard, paused, (ScCall){NULL, "Target.getTargetInfo", params, on_target_info, NULL, 0});
}

static void on_worker(ScGuard *guard, const cJSON *attached)
{
    const char *session = sc_json_string(attached, "sessionId");
    const ScGuardedTab *tab =
        find_tab(guard, NULL, sc_json_string(sc_json_get(attached, "targetInfo"), "browserContextId"));
    if (tab != NULL && tab->scripts != NULL) {
        sc_guard_scripts_adopt(tab->scripts, attached);
    } else if (session != NULL) {
        sc_connection_call(guard->connection,
                           &(ScCall){.session = session, .method = "Runtime.runIfWaitingForDebugger"});
        call(guard, "Target.detachFromTarget", sc_params("sessionId", cJSON_CreateString(session), NULL));
    }
}

static void on_event(const char *method, cJSON *params, void *data)
{
    ScGuard *guard = data;
    if (g_str_equal(method, "Fetch.requestPaused"))
        on_paused(guard, params);
    else if (g_str_equal(method, "Target.attachedToTarget"))
        on_worker(guard, params);
    for (guint i = 0; g_str_equal(method, "Target.detachedFromTarget") && i < guard->tabs->len; i++) {
        const ScGuardedTab *tab = guard->tabs->pdata[i];
        if (tab->scripts != NULL)
            sc_guard_scripts_drop(tab->scripts, params);
    }
}

static void on_attaching(cJSON *result, G_GNUC_UNUSED const char *error, void *data)
{
    const ScGuard *guard = data;
    guard->on_ready(result != NULL, guard->data);
}

static void on_intercepting(cJSON *result, G_GNUC_UNUSED const char *error, void *data)
{
    ScGuard *guard = data;
    if (result == NULL) {
        guard->on_ready(false, guard->data);
        return;
    }
    sc_connection_call(guard->connection, &(ScCall){guard->session, "Target.setAutoAttach",
                                                    sc_workers_watching(), on_attaching, guard, 0});
}

static void on_session(cJSON *result, G_GNUC_UNUSED const char *error, void *data)
{
    ScGuard *guard = data;
    guard->session = g_strdup(sc_json_string(result, "sessionId"));
    if (guard->session == NULL) {
        guard->on_ready(false, guard->data);
        return;
    }
    sc_connection_listen(guard->connection, guard->session, on_event, guard);
    sc_connection_call(guard->connection,
                       &(ScCall){guard->session, "Fetch.enable", NULL, on_intercepting, guard, 0});
}

ScGuard *sc_guard_new(ScConnection *connection, const ScLoadSettings *settings,
                      void (*on_ready)(bool is_watching, void *data), void *data)
{
    ScGuard *guard = g_new(ScGuard, 1);
    *guard = (ScGuard){.connection = connection,
                       .settings = settings,
                       .on_ready = on_ready,
                       .data = data,
                       .tabs = g_ptr_array_new(),
                       .contexts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                       .closed_frames = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                       .lookups = g_hash_table_new_full(NULL, NULL, free_lookup, NULL)};
    sc_connection_call(connection,
                       &(ScCall){NULL, "Target.attachToBrowserTarget", NULL, on_session, guard, 0});
    return guard;
}

static void ignore_ready(G_GNUC_UNUSED bool is_watching, G_GNUC_UNUSED void *data)
{
}

void sc_guard_hold_all(ScGuard *guard)
{
    guard->settings = NULL;
    guard->on_ready = ignore_ready;
}

bool sc_guard_has_context(const ScGuard *guard, const char *context)
{
    return context != NULL && g_hash_table_contains(guard->contexts, context);
}

void sc_guard_free(ScGuard *guard)
{
    if (guard == NULL)
        return;
    sc_connection_forget(guard->connection, guard);
    if (guard->session != NULL)
        sc_connection_call(
            guard->connection,
            &(ScCall){.method = "Target.detachFromTarget",
                      .params = sc_params("sessionId", cJSON_CreateString(guard->session), NULL)});
    g_hash_table_unref(guard->closed_frames);
    g_hash_table_unref(guard->lookups);
    g_hash_table_unref(guard->contexts);
    g_ptr_array_unref(guard->tabs);
    g_free(guard->session);
    g_free(guard);
}

ScGuardedTab *sc_guarded_tab_new(ScGuard *guard, const char *context, const char *frame, const char *session,
                                 ScTabTraffic *traffic)
{
    if (guard == NULL)
        return NULL;
    ScGuardedTab *tab = g_new(ScGuardedTab, 1);
    *tab = (ScGuardedTab){.guard = guard,
                          .context = g_strdup(context),
                          .frame = g_strdup(frame),
                          .session = g_strdup(session),
                          .traffic = traffic,
                          .frames = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    g_ptr_array_add(guard->tabs, tab);
    g_hash_table_add(guard->contexts, g_strdup(context));
    return tab;
}

static gboolean move_frame(gpointer frame, G_GNUC_UNUSED gpointer same, gpointer set)
{
    g_hash_table_add(set, frame);
    return true;
}

void sc_guarded_tab_free(ScGuardedTab *tab)
{
    if (tab == NULL)
        return;
    g_ptr_array_remove(tab->guard->tabs, tab);
    sc_guard_scripts_free(tab->scripts);
    g_hash_table_add(tab->frames, tab->frame);
    g_hash_table_foreach_steal(tab->frames, move_frame, tab->guard->closed_frames);
    g_hash_table_unref(tab->frames);
    g_free(tab->session);
    g_free(tab->context);
    g_free(tab);
}

void sc_guarded_tab_event(ScGuardedTab *tab, const char *method, cJSON *params)
{
    if (tab == NULL)
        return;
    const char *frame = sc_json_string(params, "frameId");
    if (frame != NULL && g_str_equal(method, "Page.frameAttached"))
        g_hash_table_add(tab->frames, g_strdup(frame));
    if (tab->scripts == NULL)
        return;
    sc_guard_scripts_event(tab->scripts, method, params);
    tab->handlers.on_event(method, params, tab->handlers.data);
}

static void on_report(const char *report, void *data)
{
    const ScGuardedTab *tab = data;
    if (report != NULL && g_str_has_prefix(report, "open "))
        tab->handlers.on_hold(SC_HOLD_POP_UP, report + sizeof "open", tab->handlers.data);
    else
        tab->handlers.on_hold(sc_text_equal(report, "held") ? SC_HOLD_OTHER : SC_HOLD_NOTHING, NULL,
                              tab->handlers.data);
}

void sc_guarded_tab_precede_worker(ScGuardedTab *tab, const char *session)
{
    if (tab != NULL && tab->scripts != NULL)
        sc_guard_scripts_precede_worker(tab->scripts, session);
}

void sc_guarded_tab_prepare(ScGuardedTab *tab, const ScGuardHandlers *handlers)
{
    tab->handlers = *handlers;
    tab->scripts = sc_guard_scripts_new(tab->guard->connection, tab->session, on_report, tab);
}

void sc_guarded_tab_arm(ScGuardedTab *tab, ScRisk risk)
{
    static const ScMoment moments[] = {[SC_RISK_NONE] = SC_MOMENT_PRESSING,
                                       [SC_RISK_CHANGES] = SC_MOMENT_PRESSING_CHANGE,
                                       [SC_RISK_DESTROYS] = SC_MOMENT_PRESSING_DANGER};
    ScSituation *situation = &tab->traffic->situation;
    /* A press that leaves the page blank does not wait for what its load was denied. */
    g_ptr_array_set_size(tab->traffic->held, 0);
    situation->moment = is_pressed(tab) ? MAX(situation->moment, moments[risk]) : moments[risk];
    g_auto(GStrv) allowed = sc_policy_socket_globs(sc_traffic_policy(tab->traffic->run), situation);
    sc_guard_scripts_arm(tab->scripts, allowed);
}

bool sc_guarded_tab_is_armed(const ScGuardedTab *tab)
{
    return is_pressed(tab) && sc_guard_scripts_are_armed(tab->scripts);
}
