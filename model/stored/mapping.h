/* Copies values between a JSON object and a struct, in either direction. One function made of these calls
 * says how a struct is stored, and serves both to read and to write it.
 *
 * In reading, a field that is absent or null leaves its member as it is. One of the wrong type is damage. */
#pragma once

#include "model/json.h"
#include "model/run.h"

typedef struct {
    ScRun *run; /* It keeps the strings that are read. Writing leaves it unchanged. */
    bool is_reading;
    bool for_merge;        /* Includes the fields that only a merge needs. */
    GHashTable *page_urls; /* The set of those read so far. */
    const char *bad_field; /* The first damaged one. Reading goes on harmlessly to the end of the entry. */
} ScMapping;

void sc_map_expect(ScMapping *map, bool holds, const char *field);
/* For reading: the field, if it has one of these cJSON `types`. Or NULL. */
cJSON *sc_map_get(ScMapping *map, const cJSON *json, const char *name, int types);

/* The nested object of that name: a new one in writing, and in reading NULL if there is none. */
cJSON *sc_map_object(ScMapping *map, cJSON *json, const char *name);
void sc_map_flag(ScMapping *map, cJSON *json, const char *name, bool *flag);
void sc_map_count(ScMapping *map, cJSON *json, const char *name, unsigned *count);
/* 0 is written as null. */
void sc_map_optional_count(ScMapping *map, cJSON *json, const char *name, unsigned *count, unsigned max);
void sc_map_int64(ScMapping *map, cJSON *json, const char *name, gint64 *number);
void sc_map_text(ScMapping *map, cJSON *json, const char *name, const char **text);
void sc_map_required_text(ScMapping *map, cJSON *json, const char *name, const char **text);

/* Each of these is stored as a list of strings. NULL is written as null. */
void sc_map_texts(ScMapping *map, cJSON *json, const char *name, GPtrArray *texts);
void sc_map_lines(ScMapping *map, cJSON *json, const char *name, const char **text);
void sc_map_trail(ScMapping *map, cJSON *json, const char *name, const ScTrail **trail);
void sc_map_passes(ScMapping *map, cJSON *json, const char *name, unsigned *passes);

/* A list of objects, one for each struct in `items`. */
void sc_map_items(ScMapping *map, cJSON *json, const char *name, GArray *items,
                  void (*map_item)(ScMapping *map, cJSON *json, void *item));
