#include "cdp/launcher.h"

#include "cdp/flags.h"
#include "cdp/guardian.h"
#include "cdp/programs.h"

#include <signal.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

#ifdef __linux__
#include <linux/sched.h>
/* It has a struct sched_param of its own, and libuv has included the C library's. */
#define sched_param kernel_sched_param
#include <linux/sched/types.h>
#include <sys/syscall.h>
#endif

/* Five tabs of light pages take over 200. Short of them, requests fail and the browser dies. */
#define MIN_OPEN_FILES 512
/* Long enough for most of a renderer's tasks. Linux before 6.12 ignores it. */
#define TURN_NS 30000000
#define KEPT_OUTPUT_BYTES 4096
#define QUOTED_OUTPUT_BYTES 600
#define PORT_ANNOUNCEMENT "DevTools listening on "
#define PORT_REFUSAL \
    "it opened a debugging port, through which any user of this machine could read its cookies. Remove " \
    "--remote-debugging-port from the script that starts it, or start it yourself and pass --cdp-url"
#define INSTALL_ADVICE \
    "Install Chromium (Debian: apt install chromium-headless-shell; without root: npx playwright install " \
    "--only-shell chromium), or name it with --browser PATH"

struct ScProcess {
    uv_process_t handle;
    uv_pipe_t errors;
    ScProcessFailedFunc on_failed;
    void *data;
    ScGuardian *guardian;
    GString *output; /* The end of what it printed. */
    char buffer[KEPT_OUTPUT_BYTES];
    int open_handles;
    bool exited;
    bool abandoned;
};

/* Raises the limit on open files to what a browser needs. False if that is not allowed. */
static bool reserve_files(GError **error)
{
    struct rlimit limit;
    if (getrlimit(RLIMIT_NOFILE, &limit) != 0 || limit.rlim_cur >= MIN_OPEN_FILES)
        return true;
    /* Chromium raises its own soft limit further. */
    limit.rlim_cur = MIN_OPEN_FILES;
    if (setrlimit(RLIMIT_NOFILE, &limit) == 0)
        return true;
    g_set_error(
        error, SC_CDP_ERROR, 0,
        "a process may have only %d file descriptors here, and the browser needs %d. Raise the limit on "
        "open files (ulimit -n, or docker run --ulimit nofile)",
        (int)limit.rlim_max, MIN_OPEN_FILES);
    return false;
}

char **sc_process_find(const char *wanted, GError **error)
{
    if (!reserve_files(error))
        return NULL;
    g_auto(GStrv) found = wanted != NULL ? g_new0(char *, 2) : sc_programs_list();
    if (wanted != NULL)
        *found = g_find_program_in_path(wanted);
    if (*found != NULL)
        return g_steal_pointer(&found);
    if (wanted != NULL)
        g_set_error(error, SC_CDP_ERROR, 0, "there is no browser at %s. " INSTALL_ADVICE, wanted);
    else
        g_set_error(
            error, SC_CDP_ERROR, 0,
            "no browser was found on PATH, or among Playwright's and Puppeteer's downloads. " INSTALL_ADVICE);
    return NULL;
}

static void on_closed(uv_handle_t *handle)
{
    ScProcess *process = handle->data;
    if (--process->open_handles > 0)
        return;
    sc_guardian_release(process->guardian);
    g_string_free(process->output, TRUE);
    g_free(process);
}

static void on_allocate(uv_handle_t *handle, G_GNUC_UNUSED size_t suggested, uv_buf_t *buffer)
{
    ScProcess *process = handle->data;
    *buffer = uv_buf_init(process->buffer, sizeof process->buffer);
}

/* Keeps reading for the browser's whole life: it would block on a full pipe. */
static void on_output(uv_stream_t *stream, ssize_t length, const uv_buf_t *buffer)
{
    ScProcess *process = stream->data;
    GString *output = process->output;
    if (length <= 0)
        return;
    if (output->len > KEPT_OUTPUT_BYTES)
        g_string_erase(output, 0, (gssize)(output->len - KEPT_OUTPUT_BYTES));
    g_string_append_len(output, buffer->base, length);
    if (strstr(output->str, PORT_ANNOUNCEMENT) != NULL)
        process->on_failed(PORT_REFUSAL, PORT_REFUSAL, process->data);
}

static const char *start_advice(const char *output)
{
    if (strstr(output, "debugging pipe") != NULL)
        return "A script that starts the browser must pass descriptors 3 and 4 on to it. Where it cannot, as "
               "with docker run, use --cdp-url";
    if (strstr(output, "sandbox") != NULL)
        return "Where Chromium's sandbox cannot work, as in some containers, add --browser-arg=--no-sandbox";
    return INSTALL_ADVICE;
}

/* For an exit before the browser has answered, which the last of what it printed may explain. */
static char *explain_exit(const char *ending, const GString *output)
{
    g_autofree char *quote =
        g_utf8_make_valid(output->str + output->len - MIN(output->len, QUOTED_OUTPUT_BYTES), -1);
    return *g_strstrip(quote) != '\0'
               ? g_strdup_printf("%s, saying \"%s\". %s", ending, quote, start_advice(output->str))
               : g_strdup_printf("%s. %s", ending, start_advice(output->str));
}

static void on_process_exit(uv_process_t *handle, int64_t status, int signal)
{
    ScProcess *process = handle->data;
    process->exited = true;
    if (process->abandoned) {
        uv_close((uv_handle_t *)handle, on_closed);
        return;
    }
    g_autofree char *ending = signal != 0 ? g_strdup_printf("it was ended by signal %d", signal)
                                          : g_strdup_printf("it exited with status %d", (int)status);
    g_autofree char *explained = explain_exit(ending, process->output);
    process->on_failed(ending, explained, process->data);
}

/* The browser's threads wake each other hundreds of times a page. By default each wake-up interrupts the
 * sender, and on busy cores that switching takes a quarter of the time. As batch work its share of the CPU
 * stays the same. A policy that the user has chosen is left alone. */
static int spawn_as_batch(uv_loop_t *loop, uv_process_t *process, const uv_process_options_t *options)
{
#ifdef __linux__
    struct sched_attr own = {0};
    if (syscall(SYS_sched_getattr, 0, &own, sizeof own, 0) == 0 && own.sched_policy == SCHED_NORMAL) {
        /* Only inheritance reaches all its threads and children, so the policy is ours during the spawn. */
        struct sched_attr batch = own;
        batch.sched_policy = SCHED_BATCH;
        batch.sched_runtime = TURN_NS;
        syscall(SYS_sched_setattr, 0, &batch, 0);
        int failure = uv_spawn(loop, process, options);
        syscall(SYS_sched_setattr, 0, &own, 0);
        return failure;
    }
#endif
    return uv_spawn(loop, process, options);
}

static int spawn(uv_loop_t *loop, ScProcess *process, char **command_line, const char *folder, int pipe)
{
    g_auto(GStrv) environment = sc_browser_environment(folder);
    uv_pipe_init(loop, &process->errors, 0);
    uv_stdio_container_t streams[] = {
        {.flags = UV_IGNORE},
        {.flags = UV_IGNORE},
        {.flags = UV_CREATE_PIPE | UV_WRITABLE_PIPE, .data.stream = (uv_stream_t *)&process->errors},
        /* It reads calls from descriptor 3 and answers on 4. One socket serves as both. */
        {.flags = UV_INHERIT_FD, .data.fd = pipe},
        {.flags = UV_INHERIT_FD, .data.fd = pipe},
    };
    /* Its own process group: Debian's wrapper does not exec, and Ctrl-C must reach us alone. */
    uv_process_options_t options = {.exit_cb = on_process_exit,
                                    .file = command_line[0],
                                    .args = command_line,
                                    .env = environment,
                                    .cwd = sc_browser_starts_in(folder) ? folder : NULL,
                                    .flags = UV_PROCESS_DETACHED,
                                    .stdio_count = G_N_ELEMENTS(streams),
                                    .stdio = streams};
    int failure = spawn_as_batch(loop, &process->handle, &options);
    process->handle.data = process->errors.data = process;
    process->open_handles = 2;
    process->exited = failure != 0;
    return failure;
}

ScProcess *sc_process_launch(uv_loop_t *loop, const char *path, char *const *arguments, int *pipe,
                             ScProcessFailedFunc on_failed, void *data, GError **error)
{
    g_autofree char *made = g_dir_make_tmp("sitecheck-XXXXXX", error);
    if (made == NULL) {
        g_prefix_error(error, "TMPDIR must be a writable folder: ");
        return NULL;
    }
    uv_os_sock_t ends[2];
    int failure = uv_socketpair(SOCK_STREAM, 0, ends, UV_NONBLOCK_PIPE, 0);
    if (failure != 0) {
        rmdir(made);
        g_set_error(error, SC_CDP_ERROR, 0, "cannot make a pipe to it: %s", uv_strerror(failure));
        return NULL;
    }
    g_autofree char *folder = g_canonicalize_filename(made, NULL);
    ScProcess *process = g_new(ScProcess, 1);
    *process = (ScProcess){.on_failed = on_failed,
                           .data = data,
                           .output = g_string_new(NULL),
                           .guardian = sc_guardian_start(loop, folder)};

    sc_browser_write_preferences(folder);
    g_auto(GStrv) command_line = sc_browser_command_line(path, folder, arguments);
    failure = spawn(loop, process, command_line, folder, ends[1]);
    close(ends[1]);
    if (failure != 0) {
        close(ends[0]);
        g_set_error(error, SC_CDP_ERROR, 0, "cannot run %s: %s. " INSTALL_ADVICE, path, uv_strerror(failure));
        sc_process_free(process);
        return NULL;
    }
    sc_guardian_watch(process->guardian, process->handle.pid);
    uv_read_start((uv_stream_t *)&process->errors, on_allocate, on_output);
    *pipe = ends[0];
    return process;
}

void sc_process_free(ScProcess *process)
{
    process->abandoned = true;
    uv_close((uv_handle_t *)&process->errors, on_closed);
    if (process->exited)
        uv_close((uv_handle_t *)&process->handle, on_closed);
    else
        kill(-process->handle.pid, SIGKILL);
}
