/* Any file is either refused with an error, or plays each of its own requests without harm. */
#include "model/snapshot/har_reader.h"
#include "model/snapshot/snapshot.h"

#include <glib/gstdio.h>
#include <stdint.h>
#include <unistd.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void play(const cJSON *entry, G_GNUC_UNUSED ScEntryPlace place, void *snapshot)
{
    g_autoptr(ScPlayed) played = sc_snapshot_play(snapshot, entry);
    g_assert_true(played == NULL || (played->body != NULL && played->status >= 0));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autofree char *path = NULL;
    FILE *file = fdopen(g_file_open_tmp("fuzz-XXXXXX.har", &path, NULL), "w+");
    g_assert_true((size == 0 || fwrite(data, 1, size, file) == size) && fseek(file, 0, SEEK_SET) == 0);
    g_autoptr(GError) error = NULL;
    g_autoptr(ScSnapshot) snapshot = sc_snapshot_open(path, &error);
    g_assert_true((snapshot == NULL) == (error != NULL));
    if (snapshot != NULL) {
        g_autoptr(ScUrl) origin = sc_url_parse(sc_snapshot_origin(snapshot, NULL));
        g_autoptr(cJSON) log = sc_har_read(file, path, play, snapshot, NULL);
        g_assert_true(origin != NULL && log != NULL);
    }
    (void)fclose(file);
    g_unlink(path);
    return 0;
}
