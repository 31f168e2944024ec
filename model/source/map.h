/* Reads a source map (ECMA-426), which says where each piece of a built file came from. */
#pragma once

#include <glib.h>
#include <stdbool.h>

#define SC_MAX_SOURCE_MAP_BYTES ((size_t)100 * 1000 * 1000)

/* Both count from 0, as maps and the browser do. */
typedef struct {
    int line, column;
} ScPosition;

/* The strings belong to the map. */
typedef struct {
    const char *source;  /* As the map spells it, after its `sourceRoot`. */
    const char *content; /* Of that file, or NULL. */
    bool is_ignored;     /* The map lists it as another's code. */
    ScPosition position;
    int distance; /* How many columns before the one that was asked for the map's entry starts. */
} ScOriginal;

typedef struct ScSourceMap ScSourceMap;

/* NULL if it is damaged anywhere, or too large. */
ScSourceMap *sc_source_map_parse(const char *text, size_t length);
void sc_source_map_free(ScSourceMap *map);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScSourceMap, sc_source_map_free)

/* False if the map gives that position of the built file no source. */
bool sc_source_map_find(const ScSourceMap *map, ScPosition built, ScOriginal *original);

/* The address in the comment at a script's end that names its map, or NULL. */
char *sc_source_map_link(const char *script, size_t length);

/* The map in a data: URL, or NULL. */
ScSourceMap *sc_source_map_from_data_url(const char *url);
