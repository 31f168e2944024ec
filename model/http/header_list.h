/* Headers as the DevTools protocol and HAR files list them: an array of objects with a name and a value. */
#pragma once

#include "model/json.h"

void sc_header_list_add(cJSON *list, const char *name, const char *value);

/* All the values of that name, a line each. Empty if there is none. */
char *sc_header_list_values(const cJSON *list, const char *name);

/* Whether `pattern` matches within those values. */
bool sc_header_list_matches(const cJSON *list, const char *name, const char *pattern);

/* From an object with a member for each header, or NULL. */
cJSON *sc_header_list_from_object(const cJSON *object);

/* A copy for a body that has been decoded, so without the headers that say how it was packed. */
cJSON *sc_header_list_for_decoded(const cJSON *list);
