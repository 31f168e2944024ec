/* Answers the paused requests of a site that is played from a snapshot. `paused` is a Fetch.requestPaused
 * event. */
#pragma once

#include "browser/traffic/tab_traffic.h"

typedef struct ScPlayer ScPlayer;

/* `session` is the one in which the requests are paused. It borrows both. */
ScPlayer *sc_player_new(ScConnection *connection, const char *session);
/* Accepts NULL. It fails the requests that still wait. */
void sc_player_free(ScPlayer *player);

/* Takes a request that the policy would send. One that was not recorded is blocked, and noted in the run. */
void sc_player_answer(ScPlayer *player, const ScTabTraffic *tab, const cJSON *paused);
