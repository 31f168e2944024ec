/* Puts a request that the browser has paused to the run's traffic, and words the answer for the browser. */
#pragma once

#include "browser/traffic/tab_traffic.h"
#include "browser/traffic/traffic.h"
#include "cdp/connection.h"

/* Whether a Fetch.requestPaused event holds up a response, and not a request. */
bool sc_paused_is_response(const cJSON *paused);

/* The answer that lets either go on, unless it brings speculation rules. */
ScCall sc_paused_continue(const cJSON *paused);

/* Decides on the request of such an event, and gives the call that answers it, without a session. `is_page`
 * if its frame is a tab or a pop-up. The response is paused too where the preview's answer matters. */
ScRuling sc_paused_decide(ScTraffic *traffic, ScTabTraffic *tab, const cJSON *paused, bool is_page,
                          ScCall *answer);

/* Takes a paused response. Returns the ground on which its request was sent. */
ScGround sc_paused_note_response(ScTraffic *traffic, const ScTabTraffic *tab, const cJSON *paused);

/* Counts the request of a Network.requestWillBeSent, in a tab that pauses none. */
void sc_paused_note_unpaused(ScTraffic *traffic, const ScTabTraffic *tab, const cJSON *event);

bool sc_paused_is_graphql(const cJSON *paused);
