#include "browser/guard/player.h"

#include "browser/visit/response.h"
#include "cdp/message.h"
#include "model/snapshot/snapshot.h"
#include "model/text.h"

/* A page may ask for a hundred pictures at once, and they would all wait in our memory for the browser to
 * read them. So the next answers are only read from the file once it has taken these. */
#define MAX_BYTES_ON_THE_WAY ((size_t)4 * 1024 * 1024)

struct ScPlayer {
    ScConnection *connection;
    const char *session;
    GQueue waiting;
    unsigned on_the_way;
    size_t bytes_on_the_way;
};

typedef struct {
    cJSON *paused;
    ScTraffic *run;
    const ScSite *site;
    ScUrl *page;
} Waiting;

static void free_waiting(Waiting *waiting)
{
    cJSON_Delete(waiting->paused);
    sc_url_free(waiting->page);
    g_free(waiting);
}

ScPlayer *sc_player_new(ScConnection *connection, const char *session)
{
    ScPlayer player = {connection, .session = session};
    return g_memdup2(&player, sizeof player);
}

static void fail(const ScPlayer *player, const cJSON *paused, const char *reason)
{
    cJSON *params = sc_params("requestId", sc_json_text(sc_json_string(paused, "requestId")), "errorReason",
                              sc_json_text(reason), NULL);
    sc_connection_call(player->connection, &(ScCall){player->session, "Fetch.failRequest", .params = params});
}

void sc_player_free(ScPlayer *player)
{
    if (player == NULL)
        return;
    sc_connection_forget(player->connection, player);
    for (Waiting *waiting; (waiting = g_queue_pop_head(&player->waiting)) != NULL; free_waiting(waiting))
        fail(player, waiting->paused, "BlockedByClient");
    g_free(player);
}

/* Most tools do not record these. Whether the page may read the answer is still up to that answer. */
static ScPlayed *allow_preflight(const cJSON *request)
{
    static const char *const echoed[][2] = {
        {"Origin", "Access-Control-Allow-Origin"},
        {"Access-Control-Request-Method", "Access-Control-Allow-Methods"},
        {"Access-Control-Request-Headers", "Access-Control-Allow-Headers"}};
    if (sc_response_header(request, "Access-Control-Request-Method") == NULL)
        return NULL;
    ScPlayed played = {204, cJSON_CreateArray(), .body = g_bytes_new(NULL, 0)};
    sc_header_list_add(played.headers, "Access-Control-Allow-Credentials", "true");
    for (size_t i = 0; i < G_N_ELEMENTS(echoed); i++) {
        if (sc_response_header(request, echoed[i][0]) != NULL)
            sc_header_list_add(played.headers, echoed[i][1], sc_response_header(request, echoed[i][0]));
    }
    return g_memdup2(&played, sizeof played);
}

static void answer_waiting(ScPlayer *player);

/* An error means that the page has given the request up. */
static void on_taken(G_GNUC_UNUSED cJSON *result, G_GNUC_UNUSED const char *error, void *data)
{
    ScPlayer *player = data;
    if (--player->on_the_way == 0)
        player->bytes_on_the_way = 0;
    answer_waiting(player);
}

static void fulfil(ScPlayer *player, const cJSON *paused, ScPlayed *played)
{
    gsize length = g_bytes_get_size(played->body);
    g_autofree char *body = g_base64_encode(g_bytes_get_data(played->body, NULL), length);
    g_clear_pointer(&played->body, g_bytes_unref);
    /* Without a phrase, the browser refuses a status that it does not know. */
    cJSON *params = sc_params("requestId", sc_json_text(sc_json_string(paused, "requestId")), "responseCode",
                              cJSON_CreateNumber(played->status), "responsePhrase", sc_json_text("Recorded"),
                              "responseHeaders", g_steal_pointer(&played->headers), "body",
                              cJSON_CreateStringReference(body), NULL);
    player->on_the_way++;
    player->bytes_on_the_way += length;
    sc_connection_call(player->connection,
                       &(ScCall){player->session, "Fetch.fulfillRequest", params, on_taken, player, 0});
}

static void answer(ScPlayer *player, const Waiting *waiting)
{
    g_autoptr(cJSON) request = sc_paused_entry(waiting->paused);
    g_autoptr(ScPlayed) played = allow_preflight(sc_json_get(waiting->paused, "request"));
    if (played == NULL)
        played = sc_snapshot_play(waiting->site->snapshot, request);
    if (played == NULL || played->is_partial) {
        sc_traffic_note_unrecorded(waiting->run, waiting->page, sc_entry_url(request));
        fail(player, waiting->paused, "BlockedByClient");
    } else if (played->status < 200) {
        fail(player, waiting->paused, "ConnectionFailed");
    } else {
        fulfil(player, waiting->paused, played);
    }
}

static void answer_waiting(ScPlayer *player)
{
    for (Waiting *waiting; player->bytes_on_the_way < MAX_BYTES_ON_THE_WAY &&
                           (waiting = g_queue_pop_head(&player->waiting)) != NULL;
         free_waiting(waiting))
        answer(player, waiting);
}

void sc_player_answer(ScPlayer *player, const ScTabTraffic *tab, const cJSON *paused)
{
    Waiting waiting = {cJSON_Duplicate(paused, true), tab->run, tab->situation.site,
                       sc_url_copy(tab->situation.page)};
    g_queue_push_tail(&player->waiting, g_memdup2(&waiting, sizeof waiting));
    answer_waiting(player);
}
