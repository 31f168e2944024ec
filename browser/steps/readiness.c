#include "browser/steps/readiness.h"

#define LONG_TIMER_CAP_MS 6000
#define EMPTY_CAP_MS 5000
/* For an empty page that has a reason to stay so. */
#define SHORT_EMPTY_CAP_MS 2000

ScReadiness sc_readiness_read(const cJSON *seen)
{
    return (ScReadiness){.quiet = sc_json_bool(seen, "quiet"),
                         .cut_short = sc_json_bool(seen, "cutShort"),
                         .sparse = sc_json_bool(seen, "sparse"),
                         .loading = sc_json_bool(seen, "loading"),
                         .expects_more = sc_json_bool(seen, "expectsMore"),
                         .waiting = sc_json_bool(seen, "waiting"),
                         .scrollable = sc_json_bool(seen, "scrollable"),
                         .reading = sc_json_bool(seen, "reading")};
}

static bool expects_content(const ScSettleState *state)
{
    const ScReadiness *readiness = &state->readiness;
    bool is_probe = state->purpose == SC_PURPOSE_NOT_FOUND_PROBE;
    if (readiness->expects_more && state->since_ready_ms < LONG_TIMER_CAP_MS)
        return true;
    if (readiness->sparse && state->request_open && state->status < 400)
        return true;
    if (readiness->waiting && state->status < 400 &&
        (!is_probe || state->since_progress_ms < SHORT_EMPTY_CAP_MS))
        return true;
    bool has_reason = is_probe || state->script_broke || state->status >= 400;
    return readiness->loading && state->since_progress_ms < (has_reason ? SHORT_EMPTY_CAP_MS : EMPTY_CAP_MS);
}

ScSettleAction sc_settle_next(const ScSettleState *state)
{
    if (state->network_moved)
        return SC_SETTLE_LOOK_AGAIN;
    /* What --wait-for names may itself be loaded by scrolling. */
    if (state->readiness.scrollable && !state->readiness.loading && state->status < 400)
        return SC_SETTLE_SCROLL;
    return expects_content(state) ? SC_SETTLE_WAIT : SC_SETTLE_DONE;
}
