#include "browser/guard/guard.h"

#include "browser/guard/realms.h"
#include "browser/pool/alias.h"
#include "model/json.h"
#include "model/text.h"

#include <string.h>

struct ScGuard {
    ScConnection *connection;
    const ScLoadSettings *settings;
    char *session; /* A session of its own with the browser. */
    void (*on_ready)(bool is_watching, void *data);
    void *data;
    GPtrArray *wards;
    GHashTable *contexts;  /* The set of those of all its wards so far. */
    GHashTable *enquiries; /* The set of open Enquiry. */
};

struct ScWard {
    ScGuard *guard;
    char *context;
    char *frame;
    char *session;
    GHashTable *frames; /* The set of those within the tab's page. */
    ScRealms *realms;   /* NULL unless it is prepared. */
    ScWardHandlers handlers;
    ScTabTraffic *traffic;
};

/* A paused request while the browser is asked whose it is, or a response while its body is read. */
typedef struct {
    ScGuard *guard;
    cJSON *paused;
} Enquiry;

static void call(ScGuard *guard, const char *method, cJSON *params)
{
    sc_connection_call(guard->connection,
                       &(ScCall){.session = guard->session, .method = method, .params = params});
}

static ScWard *find_ward(const ScGuard *guard, const char *frame, const char *context)
{
    for (guint i = 0; i < guard->wards->len; i++) {
        ScWard *ward = guard->wards->pdata[i];
        if (sc_text_equal(context, ward->context) || sc_text_equal(frame, ward->frame) ||
            (frame != NULL && g_hash_table_contains(ward->frames, frame)))
            return ward;
    }
    return NULL;
}

static bool is_type(const cJSON *paused, const char *type)
{
    return sc_text_equal(sc_json_string(paused, "resourceType"), type);
}

static bool is_pressed(const ScWard *ward)
{
    return ward != NULL && sc_moment_is_pressing(ward->traffic->situation.moment);
}

static ScHold hold_of(const ScWard *ward, const cJSON *paused)
{
    bool is_main = sc_text_equal(sc_json_string(paused, "frameId"), ward->frame);
    if (is_type(paused, "Ping") || is_type(paused, "CSPViolationReport"))
        return SC_HOLD_UNSEEN;
    if (!is_type(paused, "Document"))
        return is_main && !sc_realms_have_worker(ward->realms) ? SC_HOLD_REQUEST : SC_HOLD_OTHER;
    bool is_get = sc_text_equal(sc_json_string(sc_json_get(paused, "request"), "method"), "GET");
    return is_main && is_get ? SC_HOLD_NAVIGATION : SC_HOLD_OTHER;
}

static void send_answer(ScGuard *guard, ScCall answer)
{
    call(guard, answer.method, answer.params);
}

static void free_enquiry(gpointer data)
{
    Enquiry *enquiry = data;
    sc_connection_forget(enquiry->guard->connection, enquiry);
    cJSON_Delete(enquiry->paused);
    g_free(enquiry);
}

static void enquire(ScGuard *guard, const cJSON *paused, ScCall question)
{
    Enquiry *enquiry = g_new(Enquiry, 1);
    *enquiry = (Enquiry){guard, cJSON_Duplicate(paused, true)};
    g_hash_table_add(guard->enquiries, enquiry);
    question.data = enquiry;
    sc_connection_call(guard->connection, &question);
}

static void report_failed_write(const ScGuard *guard, const cJSON *paused, const char *outcome)
{
    const ScWard *ward = find_ward(guard, sc_json_string(paused, "frameId"), NULL);
    const cJSON *request = sc_json_get(paused, "request");
    g_autoptr(ScUrl) url = sc_url_parse(sc_json_string(request, "url"));
    if (url == NULL || !is_pressed(ward))
        return;
    g_autofree char *description =
        g_strdup_printf("%s %s, which %s", sc_json_string(request, "method"), url->path, outcome);
    ward->handlers.on_failed_write(description, ward->handlers.data);
}

static void on_body(cJSON *result, G_GNUC_UNUSED const char *error, void *data)
{
    Enquiry *enquiry = data;
    g_autofree char *body = g_strdup(sc_json_string(result, "body"));
    gsize length = body != NULL ? strlen(body) : 0;
    if (length > 1 && sc_json_bool(result, "base64Encoded"))
        g_base64_decode_inplace(body, &length)[length] = '\0';
    if (sc_graphql_answer_failed(body))
        report_failed_write(enquiry->guard, enquiry->paused, "was answered with errors and no data");
    send_answer(enquiry->guard, sc_paused_continue(enquiry->paused));
    g_hash_table_remove(enquiry->guard->enquiries, enquiry);
}

static void take_response(ScGuard *guard, const ScTabTraffic *tab, const cJSON *paused)
{
    int status = sc_json_int(paused, "responseStatusCode");
    ScGround ground = sc_paused_note_response(guard->settings->traffic, tab, paused);
    bool is_judged = ground == SC_GROUND_ALLOWED_ON_PREVIEW && sc_moment_is_pressing(tab->situation.moment);
    ScCall answer = sc_paused_continue(paused);
    if (is_judged && (status == 404 || status == 405 || status >= 500)) {
        g_autofree char *outcome = g_strdup_printf("returned %d", status);
        report_failed_write(guard, paused, outcome);
    } else if (is_judged && (status == 200 || status == 400) && sc_paused_is_graphql(paused)) {
        enquire(guard, paused,
                (ScCall){guard->session, "Fetch.getResponseBody", answer.params, on_body, NULL, 0});
        return;
    }
    send_answer(guard, answer);
}

/* For a frame of which the browser knows nothing: it is gone, or lies deep in another site's. It gets to
 * read, as a pressed page does, unless all that is open is the user's own steps. */
static ScTabTraffic stray_traffic(const ScGuard *guard)
{
    ScSituation situation = {.moment = SC_MOMENT_PRESSING, .site = guard->settings->sites[SC_SIDE_CHECKED]};
    for (guint i = 0; i < guard->wards->len; i++) {
        const ScSituation *open = &((const ScWard *)guard->wards->pdata[i])->traffic->situation;
        if (open->moment == SC_MOMENT_ROAMING || open->moment == SC_MOMENT_LANDING)
            situation = *open;
        else if (open->moment != SC_MOMENT_GONE)
            return (ScTabTraffic){.situation = {.moment = SC_MOMENT_PRESSING, .site = open->site}};
    }
    return (ScTabTraffic){.situation = situation};
}

static void decide(ScGuard *guard, const ScWard *ward, ScTabTraffic *tab, const cJSON *paused, bool is_page)
{
    if (sc_paused_is_response(paused)) {
        take_response(guard, tab, paused);
        return;
    }
    ScCall answer;
    ScRuling ruling = sc_paused_decide(guard->settings->traffic, tab, paused, is_page, &answer);
    send_answer(guard, answer);
    if (ruling.treatment != SC_TREATMENT_HOLD || !is_pressed(ward))
        return;
    const cJSON *request = sc_json_get(paused, "request");
    g_autofree char *url =
        g_strconcat(sc_json_string(request, "url"), sc_json_string(request, "urlFragment"), NULL);
    ward->handlers.on_hold(hold_of(ward, paused), url, ward->handlers.data);
}

static void on_target_info(cJSON *result, G_GNUC_UNUSED const char *error, void *data)
{
    Enquiry *enquiry = data;
    ScGuard *guard = enquiry->guard;
    const cJSON *info = sc_json_get(result, "targetInfo");
    const char *context = sc_json_string(info, "browserContextId");
    const ScWard *ward = find_ward(guard, sc_json_string(enquiry->paused, "frameId"), context);
    ScTabTraffic unplaced =
        context == NULL ? stray_traffic(guard) : (ScTabTraffic){.situation.moment = SC_MOMENT_GONE};
    /* Someone else's tab, in a browser that others use too. */
    if (context != NULL && !g_hash_table_contains(guard->contexts, context))
        send_answer(guard, sc_paused_continue(enquiry->paused));
    else
        decide(guard, ward, ward != NULL ? ward->traffic : &unplaced, enquiry->paused,
               sc_text_equal(sc_json_string(info, "type"), "page"));
    g_hash_table_remove(guard->enquiries, enquiry);
}

static void on_paused(ScGuard *guard, cJSON *paused)
{
    sc_alias_restore(guard->settings, paused);
    const char *frame = sc_json_string(paused, "frameId");
    const ScWard *ward = find_ward(guard, frame, NULL);
    if (ward != NULL) {
        decide(guard, ward, ward->traffic, paused, sc_text_equal(frame, ward->frame));
        return;
    }
    cJSON *params = sc_params("targetId", cJSON_CreateString(sc_text_is_blank(frame) ? "none" : frame), NULL);
    enquire(guard, paused, (ScCall){NULL, "Target.getTargetInfo", params, on_target_info, NULL, 0});
}

static void on_worker(ScGuard *guard, const cJSON *attached)
{
    const char *session = sc_json_string(attached, "sessionId");
    const ScWard *ward =
        find_ward(guard, NULL, sc_json_string(sc_json_get(attached, "targetInfo"), "browserContextId"));
    if (ward != NULL && ward->realms != NULL) {
        sc_realms_adopt(ward->realms, attached);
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
    for (guint i = 0; g_str_equal(method, "Target.detachedFromTarget") && i < guard->wards->len; i++) {
        const ScWard *ward = guard->wards->pdata[i];
        if (ward->realms != NULL)
            sc_realms_drop(ward->realms, params);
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
    cJSON *params = cJSON_Parse("{\"autoAttach\":true,\"waitForDebuggerOnStart\":true,\"flatten\":true,"
                                "\"filter\":[{\"type\":\"service_worker\"},{\"type\":\"shared_worker\"}]}");
    sc_connection_call(guard->connection,
                       &(ScCall){guard->session, "Target.setAutoAttach", params, on_attaching, guard, 0});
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
                       .wards = g_ptr_array_new(),
                       .contexts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                       .enquiries = g_hash_table_new_full(NULL, NULL, free_enquiry, NULL)};
    sc_connection_call(connection,
                       &(ScCall){NULL, "Target.attachToBrowserTarget", NULL, on_session, guard, 0});
    return guard;
}

void sc_guard_free(ScGuard *guard)
{
    if (guard == NULL)
        return;
    sc_connection_forget(guard->connection, guard);
    /* Nobody would answer for the requests that a half-made guard pauses. */
    if (guard->session != NULL && g_hash_table_size(guard->contexts) == 0)
        call(guard, "Fetch.disable", NULL);
    g_hash_table_unref(guard->enquiries);
    g_hash_table_unref(guard->contexts);
    g_ptr_array_unref(guard->wards);
    g_free(guard->session);
    g_free(guard);
}

ScWard *sc_ward_new(ScGuard *guard, const char *context, const char *frame, const char *session,
                    ScTabTraffic *traffic)
{
    if (guard == NULL)
        return NULL;
    ScWard *ward = g_new(ScWard, 1);
    *ward = (ScWard){.guard = guard,
                     .context = g_strdup(context),
                     .frame = g_strdup(frame),
                     .session = g_strdup(session),
                     .traffic = traffic,
                     .frames = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    g_ptr_array_add(guard->wards, ward);
    g_hash_table_add(guard->contexts, g_strdup(context));
    return ward;
}

void sc_ward_free(ScWard *ward)
{
    if (ward == NULL)
        return;
    g_ptr_array_remove(ward->guard->wards, ward);
    sc_realms_free(ward->realms);
    g_hash_table_unref(ward->frames);
    g_free(ward->session);
    g_free(ward->frame);
    g_free(ward->context);
    g_free(ward);
}

void sc_ward_event(ScWard *ward, const char *method, cJSON *params)
{
    if (ward == NULL)
        return;
    const char *frame = sc_json_string(params, "frameId");
    if (frame != NULL && g_str_equal(method, "Page.frameAttached"))
        g_hash_table_add(ward->frames, g_strdup(frame));
    if (ward->realms == NULL)
        return;
    sc_realms_event(ward->realms, method, params);
    ward->handlers.on_event(method, params, ward->handlers.data);
}

static void on_report(const char *report, void *data)
{
    const ScWard *ward = data;
    if (report != NULL && g_str_has_prefix(report, "open "))
        ward->handlers.on_hold(SC_HOLD_POP_UP, report + sizeof "open", ward->handlers.data);
    else
        ward->handlers.on_hold(sc_text_equal(report, "held") ? SC_HOLD_OTHER : SC_HOLD_NOTHING, NULL,
                               ward->handlers.data);
}

void sc_ward_precede_worker(ScWard *ward, const char *session)
{
    if (ward != NULL && ward->realms != NULL)
        sc_realms_precede_worker(ward->realms, session);
}

void sc_ward_prepare(ScWard *ward, const ScWardHandlers *handlers)
{
    ward->handlers = *handlers;
    ward->realms = sc_realms_new(ward->guard->connection, ward->session, on_report, ward);
}

void sc_ward_arm(ScWard *ward, ScRisk risk)
{
    static const ScMoment moments[] = {[SC_RISK_NONE] = SC_MOMENT_PRESSING,
                                       [SC_RISK_CHANGES] = SC_MOMENT_PRESSING_CHANGE,
                                       [SC_RISK_DESTROYS] = SC_MOMENT_PRESSING_DANGER};
    ScSituation *situation = &ward->traffic->situation;
    /* A press that leaves the page blank does not wait for what its load was denied. */
    g_ptr_array_set_size(ward->traffic->held, 0);
    situation->moment = is_pressed(ward) ? MAX(situation->moment, moments[risk]) : moments[risk];
    g_auto(GStrv) allowed =
        sc_policy_socket_globs(sc_traffic_policy(ward->guard->settings->traffic), situation);
    sc_realms_arm(ward->realms, allowed);
}

bool sc_ward_is_armed(const ScWard *ward)
{
    return is_pressed(ward) && sc_realms_are_armed(ward->realms);
}
