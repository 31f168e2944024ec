/* Gives a snapshot's recorder what a tab receives. `paused` is a Fetch.requestPaused event. */
#pragma once

#include "browser/traffic/tab_traffic.h"
#include "model/snapshot/recorder.h"

/* NULL unless the tab's site is being recorded. What the user's own steps send, such as a password, never is.
 */
ScRecorder *sc_recorder_of(const ScTabTraffic *tab);

/* Takes a response. Returns whether its body is wanted too. */
bool sc_recording_hear(ScRecorder *recorder, const cJSON *paused);

/* Takes that body, as the `reply` to Fetch.getResponseBody, which may be NULL. Returns whether it was kept.
 */
bool sc_recording_keep(ScRecorder *recorder, const cJSON *paused, const cJSON *reply);

/* Gathers what the page's sockets receive while it loads, from the tab's events. */
void sc_recording_socket_event(ScTabTraffic *tab, const char *method, const cJSON *params);
/* Records that, once the page is gone. */
void sc_recording_keep_sockets(ScTabTraffic *tab);
