#include "net/throttle.h"

#include <curl/curl.h>

#define MAX_RETRIES 4
#define SUCCESSES_PER_STEP 10
/* A site that lets nothing through for this long is not waited for any more. */
#define MAX_FRUITLESS_MS 60000
#define MIN_PAUSE_MS 250

static gint64 asked_pause_ms(const char *retry_after, unsigned earlier_refusals)
{
    if (retry_after != NULL && g_ascii_isdigit(*retry_after))
        return (gint64)(MIN(g_ascii_strtod(retry_after, NULL), G_MAXINT32) * 1000);
    time_t date = retry_after != NULL ? curl_getdate(retry_after, NULL) : -1;
    if (date >= 0)
        return (gint64)date * 1000 - g_get_real_time() / 1000;
    return (gint64)1000 << MIN(earlier_refusals, 2);
}

bool sc_status_asks_for_pause(int status, const char *retry_after)
{
    return status == 429 || (status == 503 && retry_after != NULL);
}

bool sc_throttle_refused(ScThrottle *throttle, const char *retry_after, unsigned earlier_refusals,
                         gint64 now_ms)
{
    gint64 pause_ms = MAX(asked_pause_ms(retry_after, earlier_refusals), MIN_PAUSE_MS);
    if (pause_ms > (gint64)SC_MAX_RETRY_AFTER_S * 1000 || earlier_refusals >= MAX_RETRIES ||
        throttle->fruitless_ms >= MAX_FRUITLESS_MS)
        return false;
    gint64 added_ms = MAX(pause_ms - sc_throttle_pause_ms(throttle, now_ms), 0);
    throttle->paused_until_ms = MAX(throttle->paused_until_ms, now_ms + pause_ms);
    throttle->fruitless_ms += added_ms;
    throttle->window = 1;
    throttle->successes = 0;
    return true;
}

void sc_throttle_succeeded(ScThrottle *throttle)
{
    throttle->fruitless_ms = 0;
    if (throttle->window > 0 && ++throttle->successes == SUCCESSES_PER_STEP) {
        throttle->window++;
        throttle->successes = 0;
    }
}

gint64 sc_throttle_pause_ms(const ScThrottle *throttle, gint64 now_ms)
{
    return MAX(throttle->paused_until_ms - now_ms, 0);
}

bool sc_throttle_has_room(const ScThrottle *throttle, unsigned in_flight)
{
    return throttle->window == 0 || in_flight < throttle->window;
}

bool sc_status_is_transient(int status)
{
    return status >= 502 && status <= 504;
}

bool sc_status_asks_to_retry(int status)
{
    return status == 429 || sc_status_is_transient(status);
}
