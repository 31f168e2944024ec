/* Fills a registry's TEMPLATE, such as /blog/{slug}, from one of its items. */
#pragma once

#include "model/json.h"

/* Whether `template` has at least one {field}, and no stray brace. */
bool sc_template_is_valid(const char *template);

/* `item` is an object, or a string that fills every field. Returns NULL if the item has no text or number for
 * a field, and puts that field's name in `missing` (caller frees). The template must be valid. */
char *sc_template_fill(const char *template, const cJSON *item, char **missing);
