/* Decides what a build folder answers to a path, as Netlify would. */
#pragma once

#include "serve/redirects.h"

typedef struct {
    int status;
    char *file;     /* The real path of the regular file to send, always inside the folder. Or NULL. */
    char *location; /* Of a redirect, or NULL. */
} ScRoute;

/* `root` is the folder's real path. `path` is percent-encoded, and `query` may be NULL. */
ScRoute sc_static_route(const char *root, const ScRedirects *redirects, const char *path, const char *query);
void sc_static_route_clear(ScRoute *route);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ScRoute, sc_static_route_clear)
