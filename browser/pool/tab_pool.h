/* A job's tabs, in the browsers that it has borrowed. Gives visits clean tabs, and replaces what is lost. */
#pragma once

#include "browser/pool/browsers.h"
#include "browser/visit/visit.h"
#include "model/error.h"
#include "net/fetch.h"

typedef struct ScTabPool ScTabPool;

/* The pointers are borrowed. */
typedef struct {
    ScLoadSettings load;
    ScFetcher *fetcher;
    ScBrowsers *browsers;
    unsigned tabs;          /* For each browser. */
    unsigned resting_tabs;  /* So many more may hold a page that has loaded, while the machine is idle. */
    char *const *addresses; /* Of running browsers, or NULL to start one. */
    const char *program;
    char *const *arguments;
    /* Something happened that the user may want to know, or that `is_detail`; the run goes on. */
    void (*on_notice)(const char *text, bool is_detail, void *data);
    /* The browsers or a site are gone, so some loads will never complete. */
    void (*on_fatal)(ScErrorCode code, const char *message, void *data);
    void *data;
} ScPoolSettings;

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
    void *data;
} ScTabPoolHandlers;

/* Borrows `settings`. */
ScTabPool *sc_tab_pool_new(uv_loop_t *loop, const ScPoolSettings *settings,
                           const ScTabPoolHandlers *handlers);
void sc_tab_pool_free(ScTabPool *pool);

/* Opens tabs, as far as allowed, until `wanted` of them are free or about to be. */
void sc_tab_pool_reserve(ScTabPool *pool, bool are_offline, unsigned wanted);

/* Starts a visit if a tab is free. `load` is borrowed until the try has ended. */
bool sc_tab_pool_visit(ScTabPool *pool, const ScLoad *load);

/* Frees the visit of `load`, if it has one, and closes its tab. */
void sc_tab_pool_cancel(ScTabPool *pool, const ScLoad *load);
