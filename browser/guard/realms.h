/* Runs js/guard.js in every document and worker of one tab, and arms it there. */
#pragma once

#include "cdp/connection.h"

#include <stdbool.h>

typedef struct ScRealms ScRealms;

/* What the script tells: "held", "asked", or "open" and an address. */
typedef void ScRealmReportFunc(const char *report, void *data);

/* `session` is the tab's, and has not loaded its page yet.  */
ScRealms *sc_realms_new(ScConnection *connection, const char *session, ScRealmReportFunc *on_report,
                        void *data);
void sc_realms_free(ScRealms *realms);

/* Offers one of the tab's events. */
void sc_realms_event(ScRealms *realms, const char *method, const cJSON *params);

/* Takes the worker or frame of a Target.attachedToTarget, which is waiting to run. */
void sc_realms_adopt(ScRealms *realms, const cJSON *attached);
/* A shared worker starts as soon as any of its sessions lets it. This runs the script in another's `session`
 * before that does. */
void sc_realms_precede_worker(ScRealms *realms, const char *session);

/* Takes a Target.detachedFromTarget. */
void sc_realms_drop(ScRealms *realms, const cJSON *detached);

bool sc_realms_have_worker(const ScRealms *realms);

/* Arms all of them, and those still to come. `allowed` are the globs of the sockets that may still send. */
void sc_realms_arm(ScRealms *realms, char *const *allowed);
/* Whether each has said that it is armed. */
bool sc_realms_are_armed(const ScRealms *realms);
