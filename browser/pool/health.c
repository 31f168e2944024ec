#include "browser/pool/health.h"

#include "net/timer.h"

#define MAX_TRIES 4
#define TRY_INTERVAL_MS 1000

struct ScHealthCheck {
    ScFetcher *fetcher;
    const ScSite *site;
    ScHealthFunc on_done;
    void *data;
    ScTimer *timer;
    ScFetch *fetch;
    unsigned tries;
    bool alone;
};

static void on_answer(ScResponse *answer, void *data)
{
    g_autoptr(ScResponse) response = answer;
    ScHealthCheck *check = data;
    check->fetch = NULL;
    /* libcurl may lack a certificate that the browser has, but then the server is there. */
    bool is_silent = response->status == 0 && response->failure != SC_FAILURE_CERTIFICATE &&
                     sc_fetcher_can_reach(check->fetcher, response->url);
    if (!is_silent && !sc_status_is_transient(response->status)) {
        check->on_done(NULL, check->tries > 1, check->data);
    } else if (check->tries < MAX_TRIES && response->failure != SC_FAILURE_TIMEOUT) {
        sc_timer_start(check->timer, TRY_INTERVAL_MS);
    } else {
        g_autofree char *cause =
            is_silent ? g_strdup(response->reason) : g_strdup_printf("status %d", response->status);
        g_autofree char *reason = g_strdup_printf(
            "%s went down during the run (%s). Run again once it is back", check->site->start->origin, cause);
        check->on_done(reason, false, check->data);
    }
}

static void ask(void *data)
{
    ScHealthCheck *check = data;
    check->tries++;
    check->fetch = sc_fetch_start(check->fetcher, &(ScRequest){.url = check->site->start,
                                                               .site = check->site,
                                                               .accept = SC_ACCEPT_DOCUMENT,
                                                               .once = true,
                                                               .alone = check->alone,
                                                               .no_redirects = true,
                                                               .on_done = on_answer,
                                                               .data = check});
}

ScHealthCheck *sc_health_check_start(uv_loop_t *loop, ScFetcher *fetcher, const ScSite *site, bool alone,
                                     ScHealthFunc on_done, void *data)
{
    ScHealthCheck *check = g_new(ScHealthCheck, 1);
    *check = (ScHealthCheck){fetcher, site, on_done, data, sc_timer_new(loop, ask, check), NULL, 0, alone};
    ask(check);
    return check;
}

void sc_health_check_free(ScHealthCheck *check)
{
    if (check == NULL)
        return;
    sc_fetch_cancel(check->fetch);
    sc_timer_free(check->timer);
    g_free(check);
}
