#include "cdp/launcher.h"

#include "cdp/flags.h"
#include "cdp/guardian.h"
#include "cdp/scheduling.h"

#include <signal.h>
#include <string.h>

#define KEPT_OUTPUT_BYTES 4096
#define QUOTED_OUTPUT_BYTES 600
#define ANNOUNCEMENT "DevTools listening on "
#define INSTALL_ADVICE \
    "Install Chromium (Debian: apt install chromium-headless-shell), or name it with --browser PATH"

struct ScProcess {
    uv_process_t handle;
    uv_pipe_t errors;
    ScProcessHandlers handlers;
    ScGuardian *guardian;
    GString *output; /* The end of what it printed. */
    char buffer[KEPT_OUTPUT_BYTES];
    int open_handles;
    bool announced;
    bool exited;
    bool abandoned;
};

/* Full Chromium is up to four times slower than the shell. */
static const char *const programs[] = {
    "chromium-headless-shell", "chrome-headless-shell", "headless_shell",   "chromium",
    "google-chrome-stable",    "google-chrome",         "chromium-browser", "chrome",
    "microsoft-edge",
};

char **sc_process_find(const char *wanted, GError **error)
{
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    for (size_t i = 0; i < (wanted != NULL ? 1 : G_N_ELEMENTS(programs)); i++) {
        char *path = g_find_program_in_path(wanted != NULL ? wanted : programs[i]);
        if (path != NULL)
            g_ptr_array_add(paths, path);
    }
    if (paths->len > 0) {
        g_ptr_array_add(paths, NULL);
        return (char **)g_ptr_array_steal(paths, NULL);
    }
    if (wanted != NULL)
        g_set_error(error, SC_CDP_ERROR, 0, "there is no browser at %s. " INSTALL_ADVICE, wanted);
    else
        g_set_error(error, SC_CDP_ERROR, 0, "no browser was found on PATH. " INSTALL_ADVICE);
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
    const char *line = process->announced ? NULL : strstr(output->str, ANNOUNCEMENT);
    if (line == NULL || strchr(line, '\n') == NULL)
        return;
    line += strlen(ANNOUNCEMENT);
    g_autofree char *address = g_strndup(line, strcspn(line, "\r\n"));
    process->announced = true;
    process->handlers.on_listening(address, process->handlers.data);
}

static char *describe_exit(const ScProcess *process, int64_t status, int signal)
{
    const GString *output = process->output;
    g_autofree char *quote =
        g_utf8_make_valid(output->str + output->len - MIN(output->len, QUOTED_OUTPUT_BYTES), -1);
    GString *reason = g_string_new(NULL);
    g_string_printf(reason, signal != 0 ? "it was ended by signal %d" : "it exited with status %d",
                    signal != 0 ? signal : (int)status);
    if (process->announced)
        return g_string_free(reason, FALSE);
    if (*g_strstrip(quote) != '\0')
        g_string_append_printf(reason, ", saying \"%s\"", quote);
    g_string_append(reason, strstr(output->str, "sandbox") != NULL
                                ? ". Where Chromium's sandbox cannot work, as in some containers, add "
                                  "--browser-arg=--no-sandbox"
                                : ". " INSTALL_ADVICE);
    return g_string_free(reason, FALSE);
}

static void on_process_exit(uv_process_t *handle, int64_t status, int signal)
{
    ScProcess *process = handle->data;
    process->exited = true;
    if (process->abandoned) {
        uv_close((uv_handle_t *)handle, on_closed);
        return;
    }
    g_autofree char *reason = describe_exit(process, status, signal);
    process->handlers.on_exit(reason, process->handlers.data);
}

static int spawn(uv_loop_t *loop, ScProcess *process, char **command_line, const char *folder)
{
    g_auto(GStrv) environment = sc_browser_environment(folder);
    uv_pipe_init(loop, &process->errors, 0);
    uv_stdio_container_t streams[] = {
        {.flags = UV_IGNORE},
        {.flags = UV_IGNORE},
        {.flags = UV_CREATE_PIPE | UV_WRITABLE_PIPE, .data.stream = (uv_stream_t *)&process->errors},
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
    int failure = sc_spawn_as_batch(loop, &process->handle, &options);
    process->handle.data = process->errors.data = process;
    process->open_handles = 2;
    process->exited = failure != 0;
    return failure;
}

ScProcess *sc_process_launch(uv_loop_t *loop, const char *path, char *const *arguments,
                             const ScProcessHandlers *handlers, GError **error)
{
    g_autofree char *made = g_dir_make_tmp("sitecheck-XXXXXX", error);
    if (made == NULL) {
        g_prefix_error(error, "TMPDIR must be a writable folder: ");
        return NULL;
    }
    g_autofree char *folder = g_canonicalize_filename(made, NULL);
    ScProcess *process = g_new0(ScProcess, 1);
    process->handlers = *handlers;
    process->output = g_string_new(NULL);
    process->guardian = sc_guardian_start(loop, folder);

    g_auto(GStrv) command_line = sc_browser_command_line(path, folder, arguments);
    int failure = spawn(loop, process, command_line, folder);
    if (failure != 0) {
        g_set_error(error, SC_CDP_ERROR, 0, "cannot run %s: %s. " INSTALL_ADVICE, path, uv_strerror(failure));
        sc_process_free(process);
        return NULL;
    }
    sc_guardian_watch(process->guardian, process->handle.pid);
    uv_read_start((uv_stream_t *)&process->errors, on_allocate, on_output);
    return process;
}

void sc_process_free(ScProcess *process)
{
    if (process == NULL)
        return;
    process->abandoned = true;
    uv_close((uv_handle_t *)&process->errors, on_closed);
    if (process->exited)
        uv_close((uv_handle_t *)&process->handle, on_closed);
    else
        kill(-process->handle.pid, SIGKILL);
}
