/* The fields of the JSON report. Each function both reads and writes its part: see mapping.h. */
#pragma once

#include "model/stored/mapping.h"

/* Members of the report's top object: "meta" up to "gaps", and "shard". */
void sc_map_description(ScMapping *map, cJSON *root);
void sc_map_shard(ScMapping *map, cJSON *root);

/* Writes the entry at `index` in one of the run's lists, or reads an entry and adds it to that list. */
typedef void ScEntryMapper(ScMapping *map, cJSON *json, guint index);
ScEntryMapper sc_map_page, sc_map_finding, sc_map_change, sc_map_journey, sc_map_skipped, sc_map_sent;
