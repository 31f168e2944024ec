/* Turns what a gatherer's script found into facts. */
#pragma once

#include "model/facts.h"
#include "model/json.h"

#define EACH_ITEM(item, array) \
    for (const cJSON *(item) = cJSON_GetArrayItem(array, 0); (item) != NULL; (item) = (item)->next)

/* Must call sc_facts_put with `name`. */
typedef void ScReader(ScFacts *facts, const char *name, const cJSON *found);

/* For any script that returns `located(...)`. */
ScReader sc_read_elements;
ScReader sc_read_head, sc_read_content, sc_read_view, sc_read_links, sc_read_overlay, sc_read_images,
    sc_read_json_ld, sc_read_outline;

/* These copy text into the facts. For what is absent or empty, the first gives "" and the second NULL. */
const char *sc_read_text(ScFacts *facts, const cJSON *value);
const char *sc_read_optional_text(ScFacts *facts, const cJSON *object, const char *name);
void sc_read_texts(ScFacts *facts, const cJSON *object, const char *name, GPtrArray *texts);
