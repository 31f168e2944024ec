/* The hops of a site that is being recorded, or is played from a snapshot. */
#include "model/each.h"
#include "model/snapshot/recorder.h"
#include "model/snapshot/snapshot.h"
#include "net/hop.h"

#include <string.h>

static cJSON *request_of(const ScHop *hop)
{
    g_autoptr(cJSON) headers = cJSON_CreateArray();
    sc_header_list_add(headers, "Accept",
                       hop->request->accept != NULL ? hop->request->accept : SC_ACCEPT_ANY);
    return sc_entry_new("GET", hop->response->url->href, headers, NULL);
}

void sc_hop_record(const ScHop *hop, bool is_whole)
{
    ScRecorder *recorder = hop->request->site->recorder;
    const ScResponse *response = hop->response;
    g_autoptr(cJSON) headers = cJSON_CreateArray();
    SC_EACH_POINTER (const char, raw, response->headers) {
        g_autofree char *line = g_utf8_make_valid(raw, -1);
        g_auto(GStrv) parts = g_strsplit(line, ":", 2);
        if (g_strv_length(parts) == 2)
            sc_header_list_add(headers, parts[0], g_strstrip(parts[1]));
    }
    g_autoptr(cJSON) entry = request_of(hop);
    sc_entry_set_response(entry, response->status, headers);
    sc_recorder_hear(recorder, headers);
    sc_recorder_add(
        recorder, entry,
        (ScRecordedBody){hop->recorded->str, hop->recorded->len, !is_whole && response->status != 0, false});
}

void sc_hop_play(ScHop *hop)
{
    const ScRequest *request = hop->request;
    ScResponse *response = hop->response;
    g_autoptr(cJSON) asked = request_of(hop);
    g_autoptr(ScPlayed) played =
        request->form == NULL ? sc_snapshot_play(request->site->snapshot, asked) : NULL;
    gsize length = 0;
    const char *bytes = played != NULL ? g_bytes_get_data(played->body, &length) : NULL;
    if (played == NULL ||
        (played->is_partial && (request->on_body != NULL || length < request->max_body_bytes))) {
        sc_hop_fail(hop, SC_FAILURE_BLOCKED, "not recorded");
        return;
    }
    response->status = played->status;
    if (played->status == 0)
        sc_hop_fail(hop, SC_FAILURE_OTHER, "it failed when it was recorded");
    SC_JSON_EACH (header, played->headers)
        g_ptr_array_add(response->headers, g_strconcat(sc_json_string(header, "name"), ": ",
                                                       sc_json_string(header, "value"), NULL));
    if (length > 0)
        sc_hop_take_body(hop, bytes, length);
    response->clipped |= played->is_partial;
    sc_hop_read_headers(hop);
}
