/* Serves a build folder on loopback, as Netlify would. */
#pragma once

#include "serve/relocation.h"
#include "serve/route.h"

typedef struct {
    ScFolder *folder;
    GPtrArray *called; /* char *: the paths below /.netlify/functions/ that were asked for. */
    ScServer *http;
    ScRelocation *relocation; /* NULL, unless the caller gives it one. */
} ScStaticSite;

/* Listens on a free port of 127.0.0.1. See sc_folder_open for `config` and the errors. */
ScStaticSite *sc_static_site_start(uv_loop_t *loop, const char *folder, const char *config, GError **error);
/* The loop must run afterwards, to close the sockets. */
void sc_static_site_free(ScStaticSite *site);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScStaticSite, sc_static_site_free)

/* Sentences (char *) that name the paths which need a function, an edge function or a proxy. */
GPtrArray *sc_static_site_gaps(const ScStaticSite *site);
