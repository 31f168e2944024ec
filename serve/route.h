/* Decides what a build folder answers to a request, as Netlify would. */
#pragma once

#include "serve/folder.h"
#include "serve/server.h"

/* The answer where Netlify would run a function or proxy to another host, which is never contacted. */
#define SC_STATUS_NOT_PROXIED 501

typedef struct {
    int status;
    char *file;     /* The real path of the regular file to send, always inside the folder. Or NULL. */
    char *location; /* Of a redirect, or NULL. */
    const ScRedirect *rule; /* That decided it, or NULL. */
} ScRoute;

ScRoute sc_static_route(const ScFolder *folder, const ScServerRequest *request);
void sc_static_route_clear(ScRoute *route);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ScRoute, sc_static_route_clear)
