/* One tab's requests. It keeps the tab's situation, puts each request that the browser has paused to the
 * policy, and words the answer for the browser. `paused` is always a Fetch.requestPaused event. */
#pragma once

#include "browser/traffic/traffic.h"
#include "cdp/connection.h"

/* It starts zeroed, which is between two pages. */
typedef struct {
    ScTraffic *run;
    ScSituation situation;  /* Its `page` is a copy. */
    GPtrArray *held;        /* const ScHeldWrite *, of the present load: see sc_traffic_decide. Or NULL. */
    GHashTable *inputs;     /* The ScInput of each address that has been requested for it. Or NULL. */
    bool revalidates;       /* See ScLoad. */
    bool sends_password;    /* Its next write does. The moment is LANDING from then on. */
    GHashTable *own_frames; /* The set of the ids of the frames that are part of the page. Or NULL. */

    /* See recording.h. A socket belongs with the document that opened it, so only a recorded one's are kept.
     */
    bool records_sockets;
    cJSON *sockets; /* Their entries, by request id. Or NULL. */
    size_t socket_bytes;
} ScTabTraffic;

void sc_tab_traffic_clear(ScTabTraffic *tab);

/* Before a page is loaded. It copies the situation's `page`. */
void sc_tab_traffic_begin(ScTabTraffic *tab, ScTraffic *run, ScSituation situation);

/* Takes an event of a tab whose main frame is `frame`. */
void sc_tab_traffic_event(ScTabTraffic *tab, const char *frame, const char *method, const cJSON *params);

/* During an action, a frame that is part of the page is kept from leaving, as the page is. */
void sc_tab_traffic_adopt_frame(ScTabTraffic *tab, const char *frame);
bool sc_tab_traffic_keeps_frame(const ScTabTraffic *tab, const cJSON *paused);

/* Decides on a request, and gives the call that answers it, without a session. `is_page` if its frame is a
 * tab or a pop-up. The response is paused too where the preview's answer matters. */
ScTreatment sc_tab_traffic_decide(ScTabTraffic *tab, const cJSON *paused, bool is_page, ScCall *answer);

/* Takes a paused response. Returns whether only --allow-preview-write let its request through. */
bool sc_tab_traffic_note_response(const ScTabTraffic *tab, const cJSON *paused);

/* Counts the request of a Network.requestWillBeSent, in a tab that pauses none. */
void sc_tab_traffic_note_unpaused(const ScTabTraffic *tab, const cJSON *event);

/* Whether it holds up a response, and not a request. */
bool sc_paused_is_response(const cJSON *paused);
bool sc_paused_is_graphql(const cJSON *paused);

/* Its request, as the entry of a HAR file. */
cJSON *sc_paused_entry(const cJSON *paused);

/* The bytes in a reply to getResponseBody, with a zero after them; or NULL. Either argument may be NULL. */
char *sc_reply_body(const cJSON *reply, gsize *length);

/* The answer that lets either go on, unless it brings speculation rules. */
ScCall sc_paused_continue(const cJSON *paused);
