/* What a command that uses the network holds from start to end: the loop, the sites, and why it must stop. */
#pragma once

#include "cdp/socket.h"
#include "cli/options/options.h"
#include "net/fetch.h"
#include "net/timer.h"

typedef struct {
    const ScOptions *options;
    uv_loop_t loop;
    ScFetcher *fetcher;
    ScSockets *sockets; /* NULL until a browser is needed. */
    ScThrottle throttle;
    ScSite site;          /* `start` is NULL if the command has no URL. */
    ScSite reference;     /* `start` is NULL without --compare. */
    char **allowed_hosts; /* NULL without --block-third-party. */

    int signal;    /* SIGINT or SIGTERM, once one has come. */
    GError *ended; /* Why no further stage may run: a signal, --max-time, a lost site or browser. Or NULL. */

    uv_signal_t signal_handles[2];
    uv_prepare_t watcher;
    const bool *awaited;
    ScTimer *deadline;
} ScSession;

ScSession *sc_session_new(const ScOptions *options);
/* Free whatever else uses the loop first. */
void sc_session_free(ScSession *session);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScSession, sc_session_free)

/* Names the site to visit, and makes the fetcher. sc_session_new does this if the options have a URL. */
void sc_session_set_site(ScSession *session, const ScUrl *start);

/* Runs the loop until `*done`. Returns false if the session ends first. Never call it from a callback. */
bool sc_session_wait(ScSession *session, const bool *done);

/* Likewise, for a time. */
bool sc_session_sleep(ScSession *session, gint64 delay_ms);

/* Ends the session with an SC_ERROR_RUN, unless it has ended already. */
void sc_session_end(ScSession *session, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Makes one request and waits for it; `request` needs no callbacks. NULL if the session ends first. */
ScResponse *sc_session_fetch(ScSession *session, const ScRequest *request);

/* `code`, unless a signal decides the exit code. */
int sc_session_exit_code(const ScSession *session, int code);
