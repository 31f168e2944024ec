/* One site's scripts, pages and source maps, each fetched when it is first asked for. Nothing is fetched from
 * another origin. */
#pragma once

#include "engine/state.h"
#include "model/source/map.h"

typedef struct ScSiteFiles ScSiteFiles;

typedef enum {
    SC_FILE_SCRIPT,
    SC_FILE_PAGE,
    SC_FILE_MAP,
} ScFileKind;

/* Each member is NULL unless the file is of that kind, and could be read. */
typedef struct {
    char *map_link; /* Of a script. */
    char *text;     /* Of a page. */
    ScSourceMap *map;
} ScSiteFile;

ScSiteFiles *sc_site_files_new(ScEngine *engine, const ScSite *site, void (*on_arrival)(void *data),
                               void *data);
void sc_site_files_free(ScSiteFiles *files);

/* NULL while it is being fetched: ask again after `on_arrival`. A map's `address` may be a data: URL. */
const ScSiteFile *sc_site_files_get(ScSiteFiles *files, ScFileKind kind, const char *address);

/* Forgets all files, if they take much memory. */
void sc_site_files_trim(ScSiteFiles *files);
