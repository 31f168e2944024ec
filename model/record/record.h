/* A page record: all that is known of one load of one page, as a JSON object of named sections. It is the
 * only way into the rules, which read it through its typed view, ScFacts. sections.c lists the sections.
 *
 * A record grows as the page is visited, and a stored one is read by the same code, all at once. What is
 * added is merged into what is there: objects by name, while a list is appended to and null empties it. An
 * object in a list's place changes the items at its indexes. Every function takes the JSON that it is given.
 */
#pragma once

#include "model/record/sections.h"

/* The view of a stored record, or NULL with `error` set. It keeps no JSON. */
ScFacts *sc_record_read(cJSON *record, GError **error);

/* Adds the sections in an object. Accepts NULL. */
void sc_record_add(ScFacts *facts, cJSON *sections);

/* Adds one value, at a path such as "load/status" or "held/2/harmless". */
void sc_record_set(ScFacts *facts, cJSON *value, const char *path_format, ...) G_GNUC_PRINTF(3, 4);

/* Adds one item to the list at `path`. */
void sc_record_append(ScFacts *facts, cJSON *item, const char *path);

/* Takes the record `nested`, and puts it at the path of an SC_FIELD_RECORD that is still empty. It can still
 * be added to. */
void sc_record_nest(ScFacts *facts, ScFacts *nested, const char *path_format, ...) G_GNUC_PRINTF(3, 4);

/* The same for the end of `states`, and the reverse. */
void sc_record_add_state(ScFacts *facts, ScFacts *state);
ScFacts *sc_record_take_state(ScFacts *facts);
/* And for the end of `screenLoads`. */
void sc_record_add_screen_load(ScFacts *facts, ScFacts *load);

/* From now on only the view is kept, which takes a fraction of the memory. */
void sc_record_drop_json(ScFacts *facts);

/* What several places add. `link` is one of the page's, and `passes` are ScPass bits. */
void sc_record_set_link(ScFacts *facts, const ScSeenLink *link, const char *name, cJSON *value);
void sc_record_set_failure(ScFacts *facts, ScFailure failure, const char *reason);
void sc_record_set_unfinished(ScFacts *facts, unsigned passes, bool is_unfinished);
