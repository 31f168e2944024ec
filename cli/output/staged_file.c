#include "cli/output/staged_file.h"

#include "model/error.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <stdlib.h>
#include <unistd.h>

#define STAGING_NAME ".sitecheck-XXXXXX"

static bool explain(const char *path, int cause, const char *alternative, ScErrorCode code, GError **error)
{
    bool is_full = cause == ENOSPC || cause == EDQUOT || cause == EFBIG;
    g_autofree char *advice = cause == EPIPE ? g_strdup("its reader ended before the list did")
                                             : g_strconcat(is_full ? "free some space, or " : "",
                                                           "choose another ", alternative, NULL);
    g_set_error(error, SC_ERROR, (int)code, "cannot write %s: %s; %s",
                g_str_equal(path, "-") ? "to stdout" : path, g_strerror(cause), advice);
    return false;
}

static bool fail(const ScStagedFile *file, int cause, GError **error)
{
    return explain(file->name, cause, file->alternative, SC_ERROR_RUN, error);
}

bool sc_staged_file_is_stream(const char *path)
{
    return g_str_equal(path, "-") ||
           (g_file_test(path, G_FILE_TEST_EXISTS) && !g_file_test(path, G_FILE_TEST_IS_REGULAR));
}

/* A symbolic link is followed, not replaced. */
static char *resolve(const char *path)
{
    char *real = realpath(path, NULL);
    return real != NULL ? real : g_strdup(path);
}

static char *nearest_existing_folder(const char *path)
{
    char *folder = g_path_get_dirname(path);
    while (!g_file_test(folder, G_FILE_TEST_EXISTS) && !g_str_equal(folder, ".")) {
        g_autofree char *missing = folder;
        folder = g_path_get_dirname(missing);
    }
    return folder;
}

bool sc_staged_file_probe(const char *path, const char *option, GError **error)
{
    if (g_str_equal(path, "-"))
        return true;
    if (g_str_has_suffix(path, "/") || g_file_test(path, G_FILE_TEST_IS_DIR))
        return explain(path, EISDIR, option, SC_ERROR_INPUT, error);
    if (g_access(path, W_OK) != 0 && errno != ENOENT)
        return explain(path, errno, option, SC_ERROR_INPUT, error);
    if (sc_staged_file_is_stream(path))
        return true;
    g_autofree char *target = resolve(path);
    g_autofree char *folder = nearest_existing_folder(target);
    g_autofree char *trial = g_build_filename(folder, STAGING_NAME, NULL);
    int descriptor = g_mkstemp(trial);
    if (descriptor < 0)
        return explain(path, errno, option, SC_ERROR_INPUT, error);
    close(descriptor);
    g_unlink(trial);
    return true;
}

static int open_staging(ScStagedFile *file)
{
    g_autofree char *folder = g_path_get_dirname(file->target);
    if (g_mkdir_with_parents(folder, 0777) != 0)
        return -1;
    g_autofree char *staging = g_build_filename(folder, STAGING_NAME, NULL);
    int descriptor = g_mkstemp_full(staging, O_WRONLY | O_CLOEXEC, 0666);
    if (descriptor < 0)
        return -1;
    file->staging = g_steal_pointer(&staging);
    GStatBuf earlier;
    if (g_lstat(file->target, &earlier) == 0 && S_ISREG(earlier.st_mode))
        fchmod(descriptor, earlier.st_mode & 0777);
    return descriptor;
}

static ScStagedFile *if_opened(ScStagedFile *file, GError **error)
{
    if (file->descriptor >= 0)
        return file;
    fail(file, errno, error);
    sc_staged_file_free(file);
    return NULL;
}

ScStagedFile *sc_staged_file_open(const char *path, const char *option, GError **error)
{
    ScStagedFile *file = g_new(ScStagedFile, 1);
    *file = (ScStagedFile){.name = g_strdup(path), .target = resolve(path), .alternative = option};
    if (g_str_equal(path, "-"))
        file->descriptor = dup(STDOUT_FILENO);
    else
        file->descriptor =
            sc_staged_file_is_stream(path) ? open(path, O_WRONLY | O_CLOEXEC) : open_staging(file);
    return if_opened(file, error);
}

ScStagedFile *sc_staged_file_open_in(const char *folder, const char *name, GError **error)
{
    char *path = g_build_filename(folder, name, NULL);
    ScStagedFile *file = g_new(ScStagedFile, 1);
    *file = (ScStagedFile){.name = path, .target = g_strdup(path), .alternative = "folder with --out"};
    bool is_folder = g_file_test(path, G_FILE_TEST_IS_DIR);
    errno = EISDIR;
    file->descriptor = is_folder ? -1 : open_staging(file);
    return if_opened(file, error);
}

void sc_staged_file_free(ScStagedFile *file)
{
    if (file == NULL)
        return;
    if (file->descriptor >= 0)
        close(file->descriptor);
    if (file->staging != NULL)
        g_unlink(file->staging);
    g_free(file->name);
    g_free(file->target);
    g_free(file->staging);
    g_free(file);
}

void sc_staged_file_write(ScStagedFile *file, const char *bytes, size_t length)
{
    for (size_t done = 0; done < length && file->fault == 0;) {
        ssize_t count = write(file->descriptor, bytes + done, length - done);
        if (count >= 0)
            done += (size_t)count;
        else if (errno == EAGAIN) /* Node leaves the pipes of its children non-blocking. */
            g_poll(&(GPollFD){.fd = file->descriptor, .events = G_IO_OUT}, 1, -1);
        else if (errno != EINTR)
            file->fault = errno;
    }
}

int sc_close_stream(FILE *stream)
{
    int cause = 0;
    if (fflush(stream) != 0 || ferror(stream))
        cause = errno != 0 ? errno : EIO;
    return fclose(stream) != 0 && cause == 0 ? errno : cause;
}

FILE *sc_staged_file_stream(ScStagedFile *file)
{
    file->stream = fdopen(dup(file->descriptor), "w");
    g_assert(file->stream != NULL);
    return file->stream;
}

bool sc_staged_file_close(ScStagedFile *file, GError **error)
{
    if (file->stream != NULL)
        file->fault = sc_close_stream(g_steal_pointer(&file->stream));
    /* Some file systems report a full disk only here, and others cannot sync at all. */
    if (file->fault == 0 && file->staging != NULL && fsync(file->descriptor) != 0 && errno != EINVAL &&
        errno != ENOTSUP)
        file->fault = errno;
    if (close(file->descriptor) != 0 && file->fault == 0)
        file->fault = errno;
    file->descriptor = -1;
    return file->fault == 0 || fail(file, file->fault, error);
}

bool sc_staged_file_publish(ScStagedFile *file, GError **error)
{
    if (file->staging != NULL && g_rename(file->staging, file->target) != 0)
        return fail(file, errno, error);
    g_clear_pointer(&file->staging, g_free);
    return true;
}
