#include "browser/visit/graphql_answers.h"

#include "browser/traffic/tab_traffic.h"
#include "model/json.h"
#include "model/text.h"

#define MAX_OPEN_CALLS 200
/* As tab_setup.c has the renderer keep. */
#define MAX_BODY_BYTES 262144

/* By its path, or by the query or the hash that a GET carries. */
#define GRAPHQL_URL "^[^?]*/(graphql|gql)\\b|[?&]query=(query|%7B|\\{)|persistedQuery"

typedef struct {
    ScGraphqlAnswers *answers;
    char *id;
    char *field;
    gint64 bytes;
} Call;

struct ScGraphqlAnswers {
    const ScTarget *target;
    GHashTable *calls; /* By id. */
    void (*on_errors)(const char *id, const char *field, void *data);
    void *data;
};

static void free_call(gpointer data)
{
    Call *call = data;
    sc_connection_forget(call->answers->target->connection, call);
    g_free(call->id);
    g_free(call->field);
    g_free(call);
}

ScGraphqlAnswers *sc_graphql_answers_new(const ScTarget *target,
                                         void (*on_errors)(const char *id, const char *field, void *data),
                                         void *data)
{
    ScGraphqlAnswers answers = {target, g_hash_table_new_full(g_str_hash, g_str_equal, NULL, free_call),
                                on_errors, data};
    return g_memdup2(&answers, sizeof answers);
}

void sc_graphql_answers_free(ScGraphqlAnswers *answers)
{
    g_hash_table_unref(answers->calls);
    g_free(answers);
}

static void on_start(ScGraphqlAnswers *answers, const char *id, const cJSON *params)
{
    const char *type = sc_json_string(params, "type");
    const cJSON *request = sc_json_get(params, "request");
    if (!(sc_text_equal(type, "Fetch") || sc_text_equal(type, "XHR")) ||
        g_hash_table_size(answers->calls) >= MAX_OPEN_CALLS ||
        !(sc_text_matches(sc_json_string(request, "url"), GRAPHQL_URL) || sc_paused_is_graphql(params)))
        return;
    Call *call = g_new(Call, 1);
    *call = (Call){answers, g_strdup(id), sc_graphql_first_field(sc_json_string(request, "postData")), 0};
    g_hash_table_replace(answers->calls, call->id, call);
}

/* A body that cannot be read shows no failure. */
static void on_body(cJSON *result, G_GNUC_UNUSED const char *error, void *data)
{
    const Call *call = data;
    ScGraphqlAnswers *answers = call->answers;
    g_autofree char *body = sc_reply_body(result, NULL);
    if (sc_graphql_answer_has_errors(body))
        answers->on_errors(call->id, call->field, answers->data);
    g_hash_table_remove(answers->calls, call->id);
}

static void on_end(Call *call, bool is_whole)
{
    const ScTarget *target = call->answers->target;
    if (!is_whole || call->bytes == 0 || call->bytes > MAX_BODY_BYTES) {
        g_hash_table_remove(call->answers->calls, call->id);
        return;
    }
    cJSON *params = sc_params("requestId", cJSON_CreateString(call->id), NULL);
    sc_connection_call(target->connection,
                       &(ScCall){target->session, "Network.getResponseBody", params, on_body, call, 0});
}

void sc_graphql_answers_event(ScGraphqlAnswers *answers, const char *method, const cJSON *params)
{
    const char *id = sc_json_string(params, "requestId");
    Call *call = id != NULL ? g_hash_table_lookup(answers->calls, id) : NULL;
    if (call == NULL) {
        if (id != NULL && g_str_equal(method, "Network.requestWillBeSent"))
            on_start(answers, id, params);
    } else if (g_str_equal(method, "Network.dataReceived")) {
        call->bytes += sc_json_int(params, "dataLength");
    } else if (g_str_equal(method, "Network.loadingFinished") ||
               g_str_equal(method, "Network.loadingFailed")) {
        on_end(call, g_str_equal(method, "Network.loadingFinished"));
    }
}
