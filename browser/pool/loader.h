/* A queue of pages to load: each is tried until there is a result that can be trusted. */
#pragma once

#include "browser/pool/browser_pool.h"
#include "net/fetch.h"

typedef struct ScLoader ScLoader;

/* The pointers are borrowed for the loader's life. */
typedef struct {
    ScBrowserPoolSettings pool;
    ScLoadSettings load;
    ScFetcher *fetcher;
    void (*on_notice)(const char *text, void *data);
    /* The browsers or a site are gone. No load completes after this. */
    void (*on_fatal)(const GError *error, void *data);
    void *data;
} ScLoaderSettings;

/* Starts the browsers at once. */
ScLoader *sc_loader_new(uv_loop_t *loop, const ScLoaderSettings *settings);
/* Cancels all loads. */
void sc_loader_free(ScLoader *loader);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScLoader, sc_loader_free)

/* Copies `load` and its URL. Loads start in the order given, except that an `urgent` one goes first. */
void sc_loader_add(ScLoader *loader, const ScLoad *load, bool urgent);

/* Hands the site's repeatable loads to `guard` instead, which is to pass them on with the next function. */
typedef void ScLoadGuard(const ScLoad *load, bool urgent, void *data);
void sc_loader_guard(ScLoader *loader, const ScSite *site, ScLoadGuard *guard, void *data);
void sc_loader_add_unguarded(ScLoader *loader, const ScLoad *load, bool urgent);

/* No load completes after this, so their owners may be freed. */
void sc_loader_halt(ScLoader *loader);
