#include "browser/guard/guard.h"

#include "browser/guard/player.h"
#include "browser/pool/alias.h"
#include "browser/traffic/recording.h"
#include "cdp/target.h"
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
    GHashTable *owners;  /* The ScGuardedTab of each context's and frame's id; NULL once that tab is freed. */
    GHashTable *lookups; /* The set of those that are open. */
    ScPlayer *player;    /* NULL unless a snapshot is being played. */
};

/* A paused request while the browser is asked whose it is, or a response while its body is read. */
typedef struct {
    ScGuard *guard;
    cJSON *paused;
    const ScSite *site; /* Of the page that a body is for. Then, what that is read for: */
    bool is_judged, is_cached, is_recorded;
} Lookup;

static void call(ScGuard *guard, ScCall call)
{
    call.session = guard->session;
    sc_connection_call(guard->connection, &call);
}

/* `id` is a context's or a frame's, or NULL. */
static ScGuardedTab *find_tab(const ScGuard *guard, const char *id)
{
    return id != NULL ? g_hash_table_lookup(guard->owners, id) : NULL;
}

static bool is_type(const cJSON *paused, const char *type)
{
    return sc_text_equal(sc_json_string(paused, "resourceType"), type);
}

static bool is_pressed(const ScGuardedTab *tab)
{
    return tab != NULL && tab->traffic->situation.moment == SC_MOMENT_PRESSING;
}

static ScHold hold_of(const ScGuardedTab *tab, const cJSON *paused)
{
    bool is_main = sc_text_equal(sc_json_string(paused, "frameId"), tab->frame) ||
                   sc_tab_traffic_keeps_frame(tab->traffic, paused);
    if (is_type(paused, "Ping") || is_type(paused, "CSPViolationReport"))
        return SC_HOLD_UNSEEN;
    if (!is_type(paused, "Document"))
        return is_main && !sc_guarded_tab_has_worker(tab) ? SC_HOLD_REQUEST : SC_HOLD_OTHER;
    bool is_get = sc_text_equal(sc_json_string(sc_json_get(paused, "request"), "method"), "GET");
    return is_main && is_get ? SC_HOLD_NAVIGATION : SC_HOLD_OTHER;
}

static void free_lookup(gpointer data)
{
    Lookup *lookup = data;
    sc_connection_forget(lookup->guard->connection, lookup);
    cJSON_Delete(lookup->paused);
    g_free(lookup);
}

static Lookup *look_up(ScGuard *guard, const cJSON *paused, ScCall question)
{
    Lookup *lookup = g_new(Lookup, 1);
    *lookup = (Lookup){guard, .paused = cJSON_Duplicate(paused, true)};
    g_hash_table_add(guard->lookups, lookup);
    question.data = lookup;
    sc_connection_call(guard->connection, &question);
    return lookup;
}

static void report_failed_write(const ScGuard *guard, const cJSON *paused, const char *outcome)
{
    const ScGuardedTab *tab = find_tab(guard, sc_json_string(paused, "frameId"));
    const cJSON *request = sc_json_get(paused, "request");
    g_autoptr(ScUrl) url = sc_url_parse(sc_json_string(request, "url"));
    if (url == NULL || !is_pressed(tab))
        return;
    g_autofree char *description =
        g_strdup_printf("%s %s, which %s", sc_json_string(request, "method"), url->path, outcome);
    tab->handlers.on_failed_write(description, tab->handlers.data);
}

/* NULL unless the tab shares its files. The user's own steps may depend on being seen to fetch one. */
static ScFileCache *files_of(const ScTabTraffic *traffic)
{
    return traffic->run != NULL && !sc_moment_is_users(traffic->situation.moment) ? traffic->run->files
                                                                                  : NULL;
}

static void record(const Lookup *lookup, const cJSON *reply)
{
    const char *frame = sc_json_string(lookup->paused, "frameId");
    const ScGuardedTab *tab = find_tab(lookup->guard, frame);
    bool is_kept = sc_recording_keep(lookup->site->recorder, lookup->paused, reply);
    if (tab != NULL && sc_text_equal(frame, tab->frame) && is_type(lookup->paused, "Document"))
        tab->traffic->records_sockets |= is_kept && tab->traffic->situation.moment == SC_MOMENT_LOADING;
}

/* A body that cannot be read shows no failure. */
static void on_body(cJSON *result, G_GNUC_UNUSED const char *error, void *data)
{
    Lookup *lookup = data;
    ScGuard *guard = lookup->guard;
    g_autofree char *body = lookup->is_judged ? sc_reply_body(result, NULL) : NULL;
    if (sc_graphql_answer_failed(body))
        report_failed_write(guard, lookup->paused, "was answered with errors and no data");
    if (lookup->is_cached && guard->settings != NULL)
        sc_file_cache_keep(guard->settings->traffic->files, lookup->site, lookup->paused, result);
    if (lookup->is_recorded && guard->settings != NULL)
        record(lookup, result);
    call(guard, sc_paused_continue(lookup->paused));
    g_hash_table_remove(guard->lookups, lookup);
}

static void take_response(ScGuard *guard, const ScTabTraffic *traffic, const cJSON *paused)
{
    int status = sc_json_int(paused, "responseStatusCode");
    const ScSite *site = traffic->situation.site;
    bool is_judged =
        sc_tab_traffic_note_response(traffic, paused) && traffic->situation.moment == SC_MOMENT_PRESSING;
    if (is_judged && (status == 404 || status == 405 || status >= 500)) {
        g_autofree char *outcome = g_strdup_printf("returned %d", status);
        report_failed_write(guard, paused, outcome);
    }
    ScCall answer = sc_paused_continue(paused);
    Lookup read = {.is_judged = is_judged && (status == 200 || status == 400) && sc_paused_is_graphql(paused),
                   .is_cached = files_of(traffic) != NULL &&
                                sc_file_cache_hear(files_of(traffic), site, paused, &answer),
                   .is_recorded =
                       sc_recorder_of(traffic) != NULL && sc_recording_hear(sc_recorder_of(traffic), paused)};
    if (!read.is_judged && !read.is_cached && !read.is_recorded) {
        call(guard, answer);
        return;
    }
    cJSON_Delete(answer.params);
    cJSON *params = sc_params("requestId", sc_json_text(sc_json_string(paused, "requestId")), NULL);
    Lookup *lookup = look_up(guard, paused,
                             (ScCall){guard->session, "Fetch.getResponseBody", params, on_body, NULL,
                                      read.is_judged ? 0 : G_MAXINT});
    *lookup = (Lookup){guard, lookup->paused, site, read.is_judged, read.is_cached, read.is_recorded};
}

/* For a frame that the browser cannot name: it is gone, or nested in another site's frame. Like a pressed
 * page it may only read, unless every open tab is running the user's own steps. */
static ScSituation stray_situation(const ScGuard *guard)
{
    ScSituation situation = {.moment = SC_MOMENT_PRESSING, .site = guard->settings->sites[SC_SIDE_CHECKED]};
    SC_EACH_POINTER (const ScGuardedTab, tab, guard->tabs) {
        const ScSituation *open = &tab->traffic->situation;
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
    const ScSite *site = traffic->situation.site;
    if (treatment == SC_TREATMENT_SEND && site != NULL && site->snapshot != NULL) {
        cJSON_Delete(answer.params);
        if (guard->player == NULL)
            guard->player = sc_player_new(guard->connection, guard->session);
        sc_player_answer(guard->player, traffic, paused);
        return;
    }
    if (treatment == SC_TREATMENT_SEND && sc_recorder_of(traffic) != NULL &&
        !cJSON_HasObjectItem(answer.params, "interceptResponse"))
        cJSON_AddTrueToObject(answer.params, "interceptResponse");
    if (treatment == SC_TREATMENT_SEND && files_of(traffic) != NULL)
        sc_file_cache_ask(files_of(traffic), site, paused, traffic->revalidates, &answer);
    call(guard, answer);
    if (treatment != SC_TREATMENT_HOLD || !is_pressed(tab))
        return;
    const cJSON *request = sc_json_get(paused, "request");
    const char *fragment = is_type(paused, "Document") ? sc_json_string(request, "urlFragment") : NULL;
    g_autofree char *url = g_strconcat(sc_json_string(request, "url"), fragment, NULL);
    tab->handlers.on_hold(hold_of(tab, paused), url, tab->handlers.data);
}

/* An error means that the browser knows no such target. */
static void on_target_info(cJSON *result, G_GNUC_UNUSED const char *error, void *data)
{
    Lookup *lookup = data;
    ScGuard *guard = lookup->guard;
    const cJSON *info = sc_json_get(result, "targetInfo");
    const char *context = sc_json_string(info, "browserContextId");
    const char *frame = sc_json_string(lookup->paused, "frameId");
    const ScGuardedTab *tab = find_tab(guard, context != NULL ? context : frame);
    bool is_stray = context == NULL && guard->settings != NULL && !sc_guard_knows(guard, frame);
    ScTabTraffic unplaced = {0};
    if (is_stray)
        unplaced = (ScTabTraffic){.run = guard->settings->traffic, .situation = stray_situation(guard)};
    /* Someone else's tab, in a browser that others use too. */
    if (context != NULL && !sc_guard_knows(guard, context))
        call(guard, sc_paused_continue(lookup->paused));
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
    const ScGuardedTab *tab = find_tab(guard, frame);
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
    ScGuardedTab *tab =
        find_tab(guard, sc_json_string(sc_json_get(attached, "targetInfo"), "browserContextId"));
    if (tab != NULL && tab->targets != NULL) {
        sc_guarded_tab_target_event(tab, "Target.attachedToTarget", attached);
    } else if (session != NULL) {
        sc_connection_call(guard->connection,
                           &(ScCall){.session = session, .method = "Runtime.runIfWaitingForDebugger"});
        call(guard, (ScCall){.method = "Target.detachFromTarget",
                             .params = sc_params("sessionId", cJSON_CreateString(session), NULL)});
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
        ScGuardedTab *tab = guard->tabs->pdata[i];
        if (tab->targets != NULL)
            sc_guarded_tab_target_event(tab, method, params);
    }
}

/* Also ends the set-up early, if the browser refuses one of its calls. */
static void on_set_up(G_GNUC_UNUSED cJSON *result, const char *error, void *data)
{
    const ScGuard *guard = data;
    if (guard->settings != NULL)
        guard->on_ready(error == NULL, guard->data);
}

static void on_intercepting(cJSON *result, const char *error, void *guard)
{
    if (error != NULL)
        on_set_up(result, error, guard);
    else
        call(guard, (ScCall){NULL, "Target.setAutoAttach", sc_workers_watching(), on_set_up, guard, 0});
}

static void on_session(cJSON *result, const char *error, void *data)
{
    ScGuard *guard = data;
    guard->session = g_strdup(sc_json_string(result, "sessionId"));
    if (guard->session == NULL) {
        on_set_up(result, error != NULL ? error : "no session", guard);
        return;
    }
    sc_connection_listen(guard->connection, guard->session, on_event, guard);
    call(guard, (ScCall){NULL, "Fetch.enable", NULL, on_intercepting, guard, 0});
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
                       .owners = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                       .lookups = g_hash_table_new_full(NULL, NULL, free_lookup, NULL)};
    sc_connection_call(connection,
                       &(ScCall){NULL, "Target.attachToBrowserTarget", NULL, on_session, guard, 0});
    return guard;
}

void sc_guard_hold_all(ScGuard *guard)
{
    guard->settings = NULL;
    g_clear_pointer(&guard->player, sc_player_free);
}

bool sc_guard_knows(const ScGuard *guard, const char *id)
{
    return id != NULL && g_hash_table_contains(guard->owners, id);
}

void sc_guard_free(ScGuard *guard)
{
    if (guard == NULL)
        return;
    sc_player_free(guard->player);
    sc_connection_forget(guard->connection, guard);
    if (guard->session != NULL)
        sc_connection_call(
            guard->connection,
            &(ScCall){.method = "Target.detachFromTarget",
                      .params = sc_params("sessionId", cJSON_CreateString(guard->session), NULL)});
    g_hash_table_unref(guard->lookups);
    g_hash_table_unref(guard->owners);
    g_ptr_array_unref(guard->tabs);
    g_free(guard->session);
    g_free(guard);
}

static void claim(ScGuardedTab *tab, const char *id)
{
    g_ptr_array_add(tab->ids, g_strdup(id));
    g_hash_table_insert(tab->guard->owners, g_strdup(id), tab);
}

ScGuardedTab *sc_guarded_tab_new(ScGuard *guard, const char *context, const char *frame, const char *session,
                                 ScTabTraffic *traffic)
{
    if (guard == NULL)
        return NULL;
    ScGuardedTab *tab = g_new(ScGuardedTab, 1);
    *tab = (ScGuardedTab){
        guard, guard->connection, g_strdup(frame), g_strdup(session), g_ptr_array_new(), .traffic = traffic};
    g_ptr_array_add(guard->tabs, tab);
    claim(tab, context);
    claim(tab, frame);
    return tab;
}

void sc_guarded_tab_free(ScGuardedTab *tab)
{
    if (tab == NULL)
        return;
    g_ptr_array_remove(tab->guard->tabs, tab);
    for (guint i = 0; i < tab->ids->len; i++)
        g_hash_table_insert(tab->guard->owners, tab->ids->pdata[i], NULL); /* It takes the string. */
    g_ptr_array_unref(tab->ids);
    g_clear_pointer(&tab->targets, g_hash_table_unref);
    g_strfreev(tab->allowed);
    g_free(tab->session);
    g_free(tab->frame);
    g_free(tab);
}

void sc_guarded_tab_event(ScGuardedTab *tab, const char *method, cJSON *params)
{
    if (tab == NULL)
        return;
    const char *frame = sc_json_string(params, "frameId");
    if (frame != NULL && g_str_equal(method, "Page.frameAttached"))
        claim(tab, frame);
    if (tab->targets == NULL)
        return;
    sc_guarded_tab_target_event(tab, method, params);
    tab->handlers.on_event(method, params, tab->handlers.data);
}
