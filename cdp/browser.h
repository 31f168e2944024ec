/* A connection to one Chromium: one that we start, or one that runs elsewhere. */
#pragma once

#include "cdp/connection.h"

/* Our scripts use URL.parse, which came with this version. */
#define SC_OLDEST_CHROME 126

typedef struct ScBrowser ScBrowser;

typedef struct {
    const char *address;    /* http(s) or ws(s) URL of a running browser, or NULL to start one. */
    const char *program;    /* NULL for the first on PATH that works. */
    char *const *arguments; /* Borrowed until on_ready. May be NULL. */
    bool insecure;          /* Accept any certificate of `address`. */
    int timeout_ms;         /* For reaching it. */
} ScBrowserSettings;

typedef struct {
    void (*on_ready)(void *data);
    ScEventFunc on_event; /* The browser's own events, such as a target's crash. */
    ScCallErrorFunc on_call_error;
    /* Instead of on_ready, or at any time after it. The browser must then be freed. */
    void (*on_lost)(const char *reason, void *data);
    void *data;
} ScBrowserHandlers;

ScBrowser *sc_browser_open(uv_loop_t *loop, ScSockets *sockets, const ScBrowserSettings *settings,
                           const ScBrowserHandlers *handlers);
/* Kills a browser that we started. Another one drops our tabs when the connection closes. */
void sc_browser_free(ScBrowser *browser);

/* Both are valid from on_ready on. */
ScConnection *sc_browser_connection(const ScBrowser *browser);
const char *sc_browser_user_agent(const ScBrowser *browser);
