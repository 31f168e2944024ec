#include "net/patience.h"

#define RETRY_DELAY_MS 250
#define MAX_EXTERNAL_TIMEOUTS 4

static bool retries_hiccup(ScTurns *turns, ScFetchRecord *fetch, const ScHopAnswer *answer)
{
    const ScResponse *response = answer->response;
    bool is_hiccup = sc_status_is_transient(response->status) || response->failure == SC_FAILURE_DROPPED;
    bool is_silent = response->failure == SC_FAILURE_TIMEOUT || response->failure == SC_FAILURE_UNREACHABLE;
    if (fetch->failure_kind != 0) {
        sc_turns_note_retry(turns, fetch->failure_kind, !is_hiccup && !is_silent);
        return false;
    }
    if (!is_hiccup && !(is_silent && answer->was_shared && !answer->is_third_party))
        return false;
    fetch->failure_kind = sc_failure_kind("probe", response->status, response->failure);
    fetch->wants_alone = sc_turns_suspect_load(turns, fetch->failure_kind);
    fetch->not_before_ms = answer->now_ms + RETRY_DELAY_MS;
    return is_hiccup || fetch->wants_alone;
}

bool sc_patience_retries(ScHostRecord *host, ScTurns *turns, ScFetchRecord *fetch, const ScHopAnswer *answer)
{
    const ScResponse *response = answer->response;
    /* A third party's limit is not worth making the run wait for. */
    if (sc_status_asks_for_pause(response->status, answer->retry_after))
        return !answer->is_third_party && !response->challenged &&
               sc_throttle_refused(&host->throttle, answer->retry_after, fetch->refusals++, answer->now_ms);
    if (response->status != 0)
        sc_throttle_succeeded(&host->throttle);
    return retries_hiccup(turns, fetch, answer);
}

bool sc_patience_retries_external(ScHostRecord *host, ScFetchRecord *fetch, const ScHopAnswer *answer)
{
    const ScResponse *response = answer->response;
    host->timeouts = response->failure == SC_FAILURE_TIMEOUT ? host->timeouts + 1 : 0;
    if (host->timeouts == MAX_EXTERNAL_TIMEOUTS)
        host->why_left_alone = "its host does not answer";
    if (response->status != 429 && (response->status < 400 || answer->retry_after == NULL)) {
        sc_throttle_succeeded(&host->throttle);
        return false;
    }
    if (fetch->refusals++ == 0 &&
        sc_throttle_refused(&host->throttle, answer->retry_after, 0, answer->now_ms))
        return true;
    host->why_left_alone = "its host asked for a long pause";
    return false;
}
