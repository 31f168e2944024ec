/* Finds and starts Chromium, and sees to it that no process or file of it is left. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <uv.h>

#define SC_CDP_ERROR g_quark_from_static_string("sitecheck-cdp")

typedef struct ScProcess ScProcess;

/* The browser has ended, or must not be used. `at_start` is the reason for one that has not answered yet. */
typedef void (*ScProcessFailedFunc)(const char *reason, const char *at_start, void *data);

/* The path of `wanted` or, if that is NULL, of each Chromium found, the best first. None is an error, and
 * so is a limit on open files that cannot be raised to what a browser needs. */
char **sc_process_find(const char *wanted, GError **error);

/* `arguments` may be NULL. Sets `pipe` to our end of its DevTools pipe, which the caller closes. */
ScProcess *sc_process_launch(uv_loop_t *loop, const char *path, char *const *arguments, int *pipe,
                             ScProcessFailedFunc on_failed, void *data, GError **error);

/* Kills the browser. The loop stays alive until its files are removed. */
void sc_process_free(ScProcess *process);
