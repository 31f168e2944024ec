/* Decides what a build folder answers to a request, as Netlify would. */
#pragma once

#include "model/http/response.h"
#include "serve/folder.h"
#include "serve/server.h"

typedef struct {
    int status;
    char *file;     /* The real path of the regular file to send, always inside the folder. Or NULL. */
    char *location; /* Of a redirect, or NULL. */
    const ScRedirect *rule; /* That decided it, or NULL. */
} ScRoute;

ScRoute sc_static_route(const ScFolder *folder, const ScServerRequest *request);
/* Whether reading `url` needs a function or a proxy. One that takes every path counts only for `is_data`,
 * since it also takes the names of production's old files. */
bool sc_folder_leaves_to_netlify(const ScFolder *folder, const ScUrl *url, bool is_data);

void sc_static_route_clear(ScRoute *route);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ScRoute, sc_static_route_clear)
