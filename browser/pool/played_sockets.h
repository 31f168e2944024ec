/* A tab that plays a snapshot has no network. inject/played_socket.js stands in for its WebSockets, and asks
 * here for what each received when it was recorded. */
#pragma once

#include "browser/pool/tab.h"

/* Among the calls that set the tab up. */
void sc_played_sockets_set_up(ScTab *tab);

void sc_played_sockets_event(ScTab *tab, const char *method, const cJSON *params);
