/* No list of verbs is complete. So with credentials, one link of each route is requested before the others,
 * and on the preview before the reference. If it answers as an action does, the route is left alone. */
#pragma once

#include "model/facts.h"

typedef struct ScScouting ScScouting;

typedef enum {
    SC_GO_NOW, /* Then sc_scouting_tell must follow. */
    SC_GO_LATER,
    SC_GO_NEVER,
} ScGo;

typedef enum {
    SC_ANSWER_PAGE,
    SC_ANSWER_ERROR, /* Or none. It shows neither. */
    SC_ANSWER_ACTION,
} ScAnswer;

ScScouting *sc_scouting_new(void);
void sc_scouting_free(ScScouting *scouting);

/* Remembers the first page that has a link to `url`. Origins do not count, here or below. */
void sc_scouting_note_link(ScScouting *scouting, const ScUrl *url, const ScUrl *page);

/* That page's path, which lasts as long as `scouting`; or NULL. */
const char *sc_scouting_linked_from(const ScScouting *scouting, const ScUrl *url);

/* Whether the link may be requested on that site. */
ScGo sc_scouting_ask(ScScouting *scouting, bool of_reference, const ScUrl *url);
void sc_scouting_tell(ScScouting *scouting, bool of_reference, const ScUrl *url, ScAnswer answer);

/* Whether a link of its route has answered as an action does. */
bool sc_scouting_found_action(const ScScouting *scouting, const ScUrl *url);

/* What it shows that a request for `url` ended at `end` with `status`. */
ScAnswer sc_scouting_read(const ScScouting *scouting, const ScUrl *url, const ScUrl *end, int status);

/* The same for a page that was rendered, and has been held against the site's not-found view. */
ScAnswer sc_scouting_read_page(const ScScouting *scouting, const ScFacts *facts);
