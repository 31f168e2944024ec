/* Keeps browsers and their tabs alive, and lends clean tabs to visits. */
#pragma once

#include "browser/visit/visit.h"

#define SC_PAGES_PER_TAB 50
#define SC_MAX_RESTARTS 10

typedef struct ScBrowserPool ScBrowserPool;

/* The arguments are copied; the rest is borrowed. */
typedef struct {
    ScSockets *sockets;
    unsigned tabs;          /* For each browser. */
    char *const *addresses; /* Of running browsers, or NULL to start one. */
    const char *program;
    char *const *arguments;
} ScBrowserPoolSettings;

typedef enum {
    SC_TRY_LOADED,
    SC_TRY_CRASHED,
    SC_TRY_KILLED,
    SC_TRY_BROWSER_LOST,
} ScTryEnd;

typedef struct {
    void (*on_tab_free)(void *data);
    /* `facts` is set, and owned, if the page was LOADED. */
    void (*on_try_end)(const ScLoad *load, ScTryEnd end, ScFacts *facts, void *data);
    /* Something happened that the user may want to know; the run goes on. */
    void (*on_notice)(const char *text, void *data);
    /* No page can be loaded any more. */
    void (*on_fatal)(const GError *error, void *data);
    void *data;
} ScBrowserPoolHandlers;

ScBrowserPool *sc_browser_pool_new(uv_loop_t *loop, const ScBrowserPoolSettings *settings,
                                   const ScLoadSettings *load_settings,
                                   const ScBrowserPoolHandlers *handlers);
void sc_browser_pool_free(ScBrowserPool *pool);

/* Opens tabs, as far as allowed, until `wanted` of them are free or about to be. */
void sc_browser_pool_reserve(ScBrowserPool *pool, unsigned wanted);

/* Starts a visit if a tab is free. `load` is borrowed until the try has ended. */
bool sc_browser_pool_visit(ScBrowserPool *pool, const ScLoad *load);

/* Frees the visit of `load`, if it has one, and closes its tab. */
void sc_browser_pool_cancel(ScBrowserPool *pool, const ScLoad *load);
