#include "crawler/guard/guard.h"

#include "crawler/guard/realms.h"
#include "crawler/guard/risk.h"
#include "crawler/pool/alias.h"
#include "crawler/visit/net_error.h"
#include "model/json.h"
#include "model/known.h"
#include "model/text.h"

struct ScGuard {
    ScConnection *connection;
    const ScLoadSettings *settings;
    char *session; /* A session of its own with the browser. */
    bool is_watching;
    GPtrArray *wards;
    GHashTable *armed_contexts; /* The set of all that ever were. */
    GHashTable *enquiries;      /* The set of open Enquiry. */
};

struct ScWard {
    ScGuard *guard;
    char *context;
    char *frame;
    char *session;
    GHashTable *frames; /* The set of those within the tab's page. */
    ScRealms *realms;   /* NULL unless it is prepared. */
    ScWardHandlers handlers;
    bool is_armed;
};

/* A paused request, while the browser is asked whose it is. */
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

static cJSON *answer_to(const cJSON *paused)
{
    cJSON *answer = cJSON_CreateObject();
    sc_json_add_string(answer, "requestId", sc_json_string(paused, "requestId"));
    return answer;
}

static bool is_type(const cJSON *paused, const char *type)
{
    return sc_text_equal(sc_json_string(paused, "resourceType"), type);
}

static bool is_unsafe(const ScGuard *guard, const cJSON *paused)
{
    const cJSON *request = sc_json_get(paused, "request");
    g_autoptr(ScUrl) url = sc_url_parse(sc_json_string(request, "url"));
    bool is_asset = is_type(paused, "Script") || is_type(paused, "Stylesheet") || is_type(paused, "Font");
    return sc_request_is_unsafe(guard->settings, sc_json_string(request, "method"), url, is_asset);
}

/* Analytics hears of every click. If it failed, no press would be left that nothing was held back from. */
static void pretend_success(ScGuard *guard, const cJSON *paused)
{
    cJSON *answer = answer_to(paused);
    cJSON_AddNumberToObject(answer, "responseCode", 204);
    const char *origin = sc_response_header(sc_json_get(paused, "request"), "Origin");
    cJSON *headers = cJSON_Parse("[{\"name\":\"Access-Control-Allow-Credentials\",\"value\":\"true\"}]");
    cJSON_AddItemToArray(headers,
                         sc_params("name", cJSON_CreateString("Access-Control-Allow-Origin"), "value",
                                   cJSON_CreateString(origin != NULL ? origin : "*"), NULL));
    cJSON_AddItemToObject(answer, "responseHeaders", headers);
    call(guard, "Fetch.fulfillRequest", answer);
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

/* `ward` is NULL if it is gone or unknown. */
static void hold(ScGuard *guard, const ScWard *ward, cJSON *paused)
{
    const cJSON *request = sc_json_get(paused, "request");
    if (!is_type(paused, "Document") &&
        sc_url_text_is_noise(sc_json_string(request, "url"),
                             guard->settings->sites[SC_SIDE_CHECKED]->start)) {
        pretend_success(guard, paused);
        return;
    }
    /* A navigation that is aborted leaves the page where it is. */
    cJSON *answer = answer_to(paused);
    sc_json_add_string(answer, "errorReason", is_type(paused, "Document") ? "Aborted" : "BlockedByClient");
    call(guard, "Fetch.failRequest", answer);
    if (ward == NULL)
        return;
    sc_alias_restore(guard->settings, paused);
    g_autofree char *url =
        g_strconcat(sc_json_string(request, "url"), sc_json_string(request, "urlFragment"), NULL);
    ward->handlers.on_hold(hold_of(ward, paused), url, ward->handlers.data);
}

static void decide(ScGuard *guard, const ScWard *ward, cJSON *paused, bool must_hold)
{
    if (must_hold)
        hold(guard, ward, paused);
    else
        call(guard, "Fetch.continueRequest", answer_to(paused));
}

/* A frame of which the browser knows nothing is gone, or lies deep in another. It may be an armed tab's. */
static void on_target_info(cJSON *result, G_GNUC_UNUSED const char *error, void *data)
{
    Enquiry *enquiry = data;
    ScGuard *guard = enquiry->guard;
    cJSON *paused = enquiry->paused;
    const cJSON *info = sc_json_get(result, "targetInfo");
    const char *context = sc_json_string(info, "browserContextId");
    const ScWard *ward = find_ward(guard, sc_json_string(paused, "frameId"), context);
    bool may_be_armed = ward != NULL      ? ward->is_armed
                        : context != NULL ? g_hash_table_contains(guard->armed_contexts, context)
                                          : true;
    bool is_pop_up = is_type(paused, "Document") && sc_text_equal(sc_json_string(info, "type"), "page");
    decide(guard, ward, paused, may_be_armed && (is_pop_up || is_unsafe(guard, paused)));
    g_hash_table_remove(guard->enquiries, enquiry);
}

static void free_enquiry(gpointer data)
{
    Enquiry *enquiry = data;
    sc_connection_forget(enquiry->guard->connection, enquiry);
    cJSON_Delete(enquiry->paused);
    g_free(enquiry);
}

static void enquire(ScGuard *guard, const cJSON *paused)
{
    Enquiry *enquiry = g_new(Enquiry, 1);
    *enquiry = (Enquiry){guard, cJSON_Duplicate(paused, true)};
    g_hash_table_add(guard->enquiries, enquiry);
    const char *frame = sc_json_string(paused, "frameId");
    cJSON *params = sc_params("targetId", cJSON_CreateString(sc_text_is_blank(frame) ? "none" : frame), NULL);
    sc_connection_call(guard->connection,
                       &(ScCall){NULL, "Target.getTargetInfo", params, on_target_info, enquiry, 0});
}

static void on_paused(ScGuard *guard, cJSON *paused)
{
    const char *frame = sc_json_string(paused, "frameId");
    const ScWard *ward = find_ward(guard, frame, NULL);
    bool is_document = is_type(paused, "Document");
    if (ward != NULL)
        decide(guard, ward, paused,
               ward->is_armed && (is_unsafe(guard, paused) || hold_of(ward, paused) == SC_HOLD_NAVIGATION));
    else if (g_hash_table_size(guard->armed_contexts) > 0 && (is_document || is_unsafe(guard, paused)))
        enquire(guard, paused);
    else
        decide(guard, NULL, paused, false);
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
    ((ScGuard *)data)->is_watching = result != NULL;
}

static void on_intercepting(cJSON *result, G_GNUC_UNUSED const char *error, void *data)
{
    ScGuard *guard = data;
    if (result == NULL)
        return;
    cJSON *params = cJSON_Parse("{\"autoAttach\":true,\"waitForDebuggerOnStart\":true,\"flatten\":true,"
                                "\"filter\":[{\"type\":\"service_worker\"},{\"type\":\"shared_worker\"}]}");
    sc_connection_call(guard->connection,
                       &(ScCall){guard->session, "Target.setAutoAttach", params, on_attaching, guard, 0});
}

static void on_session(cJSON *result, G_GNUC_UNUSED const char *error, void *data)
{
    ScGuard *guard = data;
    guard->session = g_strdup(sc_json_string(result, "sessionId"));
    if (guard->session == NULL)
        return;
    sc_connection_listen(guard->connection, guard->session, on_event, guard);
    sc_connection_call(guard->connection,
                       &(ScCall){guard->session, "Fetch.enable", NULL, on_intercepting, guard, 0});
}

ScGuard *sc_guard_new(ScConnection *connection, const ScLoadSettings *settings)
{
    ScGuard *guard = g_new(ScGuard, 1);
    *guard = (ScGuard){.connection = connection,
                       .settings = settings,
                       .wards = g_ptr_array_new(),
                       .armed_contexts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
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
    g_hash_table_unref(guard->enquiries);
    g_hash_table_unref(guard->armed_contexts);
    g_ptr_array_unref(guard->wards);
    g_free(guard->session);
    g_free(guard);
}

ScWard *sc_ward_new(ScGuard *guard, const char *context, const char *frame, const char *session)
{
    if (guard == NULL)
        return NULL;
    ScWard *ward = g_new(ScWard, 1);
    *ward = (ScWard){.guard = guard,
                     .context = g_strdup(context),
                     .frame = g_strdup(frame),
                     .session = g_strdup(session),
                     .frames = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    g_ptr_array_add(guard->wards, ward);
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

bool sc_ward_prepare(ScWard *ward, const ScWardHandlers *handlers)
{
    const ScGuard *guard = ward->guard;
    ward->handlers = *handlers;
    if (!guard->is_watching)
        return false;
    ward->realms =
        sc_realms_new(guard->connection, ward->session, guard->settings->allowed_writes, on_report, ward);
    return true;
}

void sc_ward_arm(ScWard *ward)
{
    ward->is_armed = true;
    g_hash_table_add(ward->guard->armed_contexts, g_strdup(ward->context));
    sc_realms_arm(ward->realms);
}

bool sc_ward_is_armed(const ScWard *ward)
{
    return ward->is_armed && sc_realms_are_armed(ward->realms);
}
