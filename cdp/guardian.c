#include "cdp/guardian.h"

#include <glib.h>
#include <stdbool.h>
#include <unistd.h>

/* The second `read` returns when our end of the pipe closes, however we end. Removal is repeated because
 * a dying browser can add a file while `rm` walks the folder. */
static const char script[] = "PATH=$PATH:/usr/bin:/bin; read -r group; read -r _;"
                             "[ -z \"$group\" ] || kill -s KILL -- \"-$group\";"
                             "for _ in 1 2 3; do rm -rf -- \"$SITECHECK_FOLDER\" && exit; sleep 1; done";

/* Its owner has a reference to it, and so has its process. */
struct ScGuardian {
    uv_process_t process;
    char *folder;
    int lifeline; /* Our end of the pipe, or -1. */
    int process_group;
    bool killed; /* By someone else, so another must take its place. */
    bool released;
};

static void spawn(uv_loop_t *loop, ScGuardian *guardian);

static void cut_lifeline(ScGuardian *guardian)
{
    if (guardian->lifeline >= 0)
        close(guardian->lifeline);
    guardian->lifeline = -1;
}

static void clear(gpointer guardian)
{
    g_free(((ScGuardian *)guardian)->folder);
}

static void on_closed(uv_handle_t *handle)
{
    ScGuardian *guardian = handle->data;
    cut_lifeline(guardian);
    if (guardian->killed)
        spawn(handle->loop, guardian);
    g_rc_box_release_full(guardian, clear);
}

static void on_process_exit(uv_process_t *process, G_GNUC_UNUSED int64_t status, int signal)
{
    ((ScGuardian *)process->data)->killed = signal != 0;
    uv_close((uv_handle_t *)process, on_closed);
}

static void spawn(uv_loop_t *loop, ScGuardian *guardian)
{
    uv_file ends[2] = {-1, -1};
    uv_pipe(ends, 0, 0);
    g_auto(GStrv) environment = g_environ_setenv(g_get_environ(), "SITECHECK_FOLDER", guardian->folder, TRUE);
    const char *arguments[] = {"sh", "-c", script, NULL};
    uv_stdio_container_t input = {.flags = UV_INHERIT_FD, .data.fd = ends[0]};
    uv_process_options_t options = {.exit_cb = on_process_exit,
                                    .file = "/bin/sh",
                                    .args = (char **)arguments,
                                    .env = environment,
                                    .flags = UV_PROCESS_DETACHED,
                                    .stdio_count = 1,
                                    .stdio = &input};
    guardian->killed = false;
    int failure = uv_spawn(loop, &guardian->process, &options);
    guardian->process.data = g_rc_box_acquire(guardian);
    if (failure != 0)
        uv_close((uv_handle_t *)&guardian->process, on_closed);
    close(ends[0]);
    guardian->lifeline = ends[1];
    if (guardian->released)
        cut_lifeline(guardian);
    else if (guardian->process_group != 0)
        sc_guardian_watch(guardian, guardian->process_group);
}

ScGuardian *sc_guardian_start(uv_loop_t *loop, const char *folder)
{
    ScGuardian *guardian = g_rc_box_new0(ScGuardian);
    guardian->folder = g_strdup(folder);
    spawn(loop, guardian);
    return guardian;
}

void sc_guardian_watch(ScGuardian *guardian, int process_group)
{
    guardian->process_group = process_group;
    dprintf(guardian->lifeline, "%d\n", process_group);
}

void sc_guardian_release(ScGuardian *guardian)
{
    guardian->released = true;
    cut_lifeline(guardian);
    g_rc_box_release_full(guardian, clear);
}
