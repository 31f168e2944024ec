/* Serves a build folder until it is ended, and prints its port. Usage: serve_host FOLDER */
#include "serve/static_files.h"

#include <signal.h>
#include <stdio.h>

int main(int argc, char **argv)
{
    (void)signal(SIGPIPE, SIG_IGN);
    g_autoptr(GError) error = NULL;
    g_autoptr(ScStaticSite) site = sc_static_site_start(uv_default_loop(), argv[argc - 1], NULL, &error);
    if (site == NULL) {
        g_printerr("%s\n", error->message);
        return 2;
    }
    g_print("%d\n", sc_server_port(site->http));
    return uv_run(uv_default_loop(), UV_RUN_DEFAULT);
}
