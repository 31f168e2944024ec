/* Finds and starts Chromium, and sees to it that no process or file of it is left. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <uv.h>

#define SC_CDP_ERROR g_quark_from_static_string("sitecheck-cdp")

typedef struct ScProcess ScProcess;

typedef struct {
    void (*on_listening)(const char *address, void *data);
    /* `reason` quotes the last of what the browser printed. */
    void (*on_exit)(const char *reason, void *data);
    void *data;
} ScProcessHandlers;

/* The path of `wanted` or, if that is NULL, of each Chromium on PATH, the best first. None is an error. */
char **sc_process_find(const char *wanted, GError **error);

/* `arguments` may be NULL. */
ScProcess *sc_process_launch(uv_loop_t *loop, const char *path, char *const *arguments,
                             const ScProcessHandlers *handlers, GError **error);

/* Kills the browser. The loop stays alive until its files are removed. */
void sc_process_free(ScProcess *process);
