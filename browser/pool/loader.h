/* A queue of pages to load: each is tried until there is a result that can be trusted. */
#pragma once

#include "browser/pool/tab_pool.h"

typedef struct ScLoader ScLoader;

/* Borrows the browsers at once. */
ScLoader *sc_loader_new(uv_loop_t *loop, const ScPoolSettings *settings);
/* After the owners of its loads, which cancel them. */
void sc_loader_free(ScLoader *loader);

/* Copies `load` and its URL. Loads start in the order given, except that an `urgent` one goes first. */
void sc_loader_add(ScLoader *loader, const ScLoad *load, bool urgent);

/* Cancels every load, waiting or running, whose `data` this is. Its callbacks never run, its steps are freed
 * at once, and its tab is closed. Not for a step or `plan_picture` of that same load. */
void sc_loader_cancel(ScLoader *loader, const void *data);

/* Takes the calls of sc_loader_add and sc_loader_cancel for one site's repeatable loads, and orders the loads
 * itself with sc_loader_add_directly. */
typedef struct {
    void (*add)(const ScLoad *load, bool urgent, void *data);
    void (*cancel)(const void *load_data, void *data);
    void *data;
} ScLoadDelegate;

/* A delegate of {0} removes the site's. */
void sc_loader_delegate(ScLoader *loader, const ScSite *site, ScLoadDelegate delegate);
void sc_loader_add_directly(ScLoader *loader, const ScLoad *load, bool urgent);
