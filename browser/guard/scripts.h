/* Runs inject/guard.js in every document and worker of one tab, and arms it there. */
#pragma once

#include "cdp/connection.h"

#include <stdbool.h>

typedef struct ScGuardScripts ScGuardScripts;

/* What the script tells: "held", "asked", or "open" and an address. */
typedef void ScScriptReportFunc(const char *report, void *data);

/* `session` is the tab's, and has not loaded its page yet.  */
ScGuardScripts *sc_guard_scripts_new(ScConnection *connection, const char *session,
                                     ScScriptReportFunc *on_report, void *data);
void sc_guard_scripts_free(ScGuardScripts *scripts);

/* Offers one of the tab's events. */
void sc_guard_scripts_event(ScGuardScripts *scripts, const char *method, const cJSON *params);

/* Takes the worker or frame of a Target.attachedToTarget, which is waiting to run. */
void sc_guard_scripts_adopt(ScGuardScripts *scripts, const cJSON *attached);
/* A shared worker starts as soon as any of its sessions lets it. This runs the script in another's `session`
 * before that does. */
void sc_guard_scripts_precede_worker(ScGuardScripts *scripts, const char *session);

/* Takes a Target.detachedFromTarget. */
void sc_guard_scripts_drop(ScGuardScripts *scripts, const cJSON *detached);

bool sc_guard_scripts_have_worker(const ScGuardScripts *scripts);

/* Arms all of them, and those still to come. `allowed` are the globs of the sockets that may still send. */
void sc_guard_scripts_arm(ScGuardScripts *scripts, char *const *allowed);
/* Whether each has said that it is armed. */
bool sc_guard_scripts_are_armed(const ScGuardScripts *scripts);
