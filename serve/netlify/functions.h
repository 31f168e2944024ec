/* Which paths a project's functions and edge functions take. They run only on Netlify. */
#pragma once

#include "model/json.h"

typedef struct {
    char *path; /* As it is written. */
    GRegex *paths;
    bool is_edge;
    bool catches_all;
    bool answers; /* It may answer where there is no file. Otherwise it only works on the site's answers. */
} ScFunctionRoute;

/* A list of ScFunctionRoute *, from `config` and from the code in the project's folder `base`. Both may be
 * NULL. */
GPtrArray *sc_function_routes_find(const cJSON *config, const char *base);

/* The route that may answer the percent-encoded `path`, or NULL. One that catches all comes last. */
const ScFunctionRoute *sc_function_route_for(const GPtrArray *routes, const char *path);

/* Adds the paths that a function's code gives in its exported `config`. */
void sc_function_routes_read_code(GPtrArray *routes, const char *code, ScFunctionRoute kind);
