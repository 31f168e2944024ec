#include "net/patience.h"

#define RETRY_DELAY_MS 250
#define MAX_EXTERNAL_TIMEOUTS 4

bool sc_patience_retries(ScHostRecord *host, ScFetchRecord *fetch, const ScAnswer *answer)
{
    const ScResponse *response = answer->response;
    /* A third party's limit is not worth making the run wait for. */
    if (sc_status_asks_for_pause(response->status, answer->retry_after))
        return !answer->is_third_party && !response->challenged &&
               sc_throttle_refused(&host->throttle, answer->retry_after, fetch->refusals++, answer->now_ms);
    if (response->status != 0)
        sc_throttle_succeeded(&host->throttle);
    if (fetch->retried ||
        !(sc_status_is_transient(response->status) || response->failure == SC_FAILURE_DROPPED))
        return false;
    fetch->retried = true;
    fetch->not_before_ms = answer->now_ms + RETRY_DELAY_MS;
    return true;
}

bool sc_patience_retries_external(ScHostRecord *host, ScFetchRecord *fetch, const ScAnswer *answer)
{
    const ScResponse *response = answer->response;
    host->timeouts = response->failure == SC_FAILURE_TIMEOUT ? host->timeouts + 1 : 0;
    if (host->timeouts == MAX_EXTERNAL_TIMEOUTS)
        host->spared = "its host does not answer";
    if (response->status != 429 && (response->status < 400 || answer->retry_after == NULL)) {
        sc_throttle_succeeded(&host->throttle);
        return false;
    }
    if (fetch->refusals++ == 0 &&
        sc_throttle_refused(&host->throttle, answer->retry_after, 0, answer->now_ms))
        return true;
    host->spared = "its host asked for a long pause";
    return false;
}
