#include "cli/output/inventory_output.h"

#include "cli/output/staged_file.h"
#include "model/error.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <string.h>

#define BLOCK_BYTES ((size_t)64 * 1024)

struct ScInventoryOutput {
    const char *path;
    ScListingFormat format;
    FILE *spool;
    char buffer[BLOCK_BYTES]; /* The spool's. */
    int spool_fault;          /* The first errno. */
    GString *entry;
    size_t count;
    ScSplit split;
    GArray *part_bytes; /* size_t: how much of the spool each part takes. There is always one. */
};

static bool fail_spool(int cause, ScErrorCode code, GError **error)
{
    g_set_error(error, SC_ERROR, (int)code,
                "cannot keep the list in a temporary file in %s: %s; free some space, or set TMPDIR to "
                "another folder",
                g_get_tmp_dir(), g_strerror(cause));
    return false;
}

static FILE *open_spool(void)
{
    g_autofree char *path = g_build_filename(g_get_tmp_dir(), "sitecheck-XXXXXX", NULL);
    int descriptor = g_mkstemp_full(path, O_RDWR | O_CLOEXEC, 0600);
    if (descriptor < 0)
        return NULL;
    g_unlink(path);
    return fdopen(descriptor, "w+");
}

ScInventoryOutput *sc_inventory_output_new(const ScOptions *options, GError **error)
{
    if (!sc_staged_file_probe(options->output_file, "--output", error))
        return NULL;
    FILE *spool = open_spool();
    if (spool == NULL) {
        fail_spool(errno, SC_ERROR_INPUT, error);
        return NULL;
    }
    ScInventoryOutput *output = g_new(ScInventoryOutput, 1);
    *output =
        (ScInventoryOutput){.path = options->output_file,
                            .format = options->listing_format,
                            .spool = spool,
                            .entry = g_string_new(NULL),
                            .part_bytes = g_array_set_size(g_array_new(false, true, sizeof(size_t)), 1)};
    (void)setvbuf(spool, output->buffer, _IOFBF, sizeof output->buffer);
    return output;
}

void sc_inventory_output_free(ScInventoryOutput *output)
{
    if (output == NULL)
        return;
    (void)fclose(output->spool);
    g_string_free(output->entry, TRUE);
    g_array_unref(output->part_bytes);
    g_free(output);
}

void sc_inventory_output_add(const ScEntry *entry, const char *source, void *data)
{
    ScInventoryOutput *output = data;
    GString *text = g_string_truncate(output->entry, 0);
    if (output->format == SC_LISTING_JSON) {
        sc_write_json_entry(text, entry, source, output->count == 0);
    } else if (output->format == SC_LISTING_TEXT) {
        sc_write_text_entry(text, entry);
    } else {
        sc_write_xml_entry(text, entry);
        g_array_set_size(output->part_bytes, sc_split_place(&output->split, text->len));
    }
    output->count++;
    g_array_index(output->part_bytes, size_t, output->part_bytes->len - 1) += text->len;
    if (output->spool_fault == 0 && fwrite(text->str, 1, text->len, output->spool) != text->len)
        output->spool_fault = errno;
}

typedef struct {
    const char *head;
    size_t spooled_bytes;
    const char *tail;
} Content;

/* Adds a finished file to `files`. Its middle is the next piece of the spool. */
static bool stage(ScInventoryOutput *output, const char *path, Content content, GPtrArray *files,
                  GError **error)
{
    ScStagedFile *file = sc_staged_file_open(path, "--output", error);
    if (file == NULL)
        return false;
    g_ptr_array_add(files, file);
    sc_staged_file_write(file, content.head, strlen(content.head));
    char block[BLOCK_BYTES];
    for (size_t left = content.spooled_bytes; left > 0;) {
        size_t length = fread(block, 1, MIN(left, sizeof block), output->spool);
        if (length == 0)
            return fail_spool(EIO, SC_ERROR_RUN, error);
        sc_staged_file_write(file, block, length);
        left -= length;
    }
    sc_staged_file_write(file, content.tail, strlen(content.tail));
    return sc_staged_file_close(file, error);
}

static bool stage_parts(ScInventoryOutput *output, Content frame, const char *origin, GPtrArray *files,
                        GError **error)
{
    if (sc_staged_file_is_stream(output->path)) {
        g_set_error(error, SC_ERROR, SC_ERROR_RUN,
                    "%zu URLs need %u sitemap files and an index, so --output must name a file",
                    output->count, output->part_bytes->len);
        return false;
    }
    g_autofree char *folder = g_path_get_dirname(output->path);
    g_autofree char *name = g_path_get_basename(output->path);
    for (guint i = 0; i < output->part_bytes->len; i++) {
        g_autofree char *part_name = sc_split_part_name(name, i + 1);
        g_autofree char *path = g_build_filename(folder, part_name, NULL);
        frame.spooled_bytes = g_array_index(output->part_bytes, size_t, i);
        if (!stage(output, path, frame, files, error))
            return false;
    }
    g_autoptr(GString) index = g_string_new(NULL);
    sc_write_xml_index(index, origin, name, output->part_bytes->len);
    return stage(output, output->path, (Content){index->str, 0, ""}, files, error);
}

bool sc_inventory_output_commit(ScInventoryOutput *output, const ScInventoryMeta *meta, const char *origin,
                                GError **error)
{
    if (output->spool_fault != 0 || fseek(output->spool, 0, SEEK_SET) != 0)
        return fail_spool(output->spool_fault != 0 ? output->spool_fault : errno, SC_ERROR_RUN, error);
    g_autoptr(GString) json_head = g_string_new(NULL);
    sc_write_json_head(json_head, meta);
    size_t bytes = g_array_index(output->part_bytes, size_t, 0);
    const Content contents[] = {[SC_LISTING_JSON] = {json_head->str, bytes, sc_json_tail},
                                [SC_LISTING_TEXT] = {"", bytes, ""},
                                [SC_LISTING_XML] = {sc_xml_head, bytes, sc_xml_tail}};
    Content content = contents[output->format];
    g_autoptr(GPtrArray) files = g_ptr_array_new_with_free_func((GDestroyNotify)sc_staged_file_free);
    bool ok = output->part_bytes->len == 1 ? stage(output, output->path, content, files, error)
                                           : stage_parts(output, content, origin, files, error);
    /* The index goes last, so that it never names a part that is not there. */
    for (guint i = 0; ok && i < files->len; i++)
        ok = sc_staged_file_publish(files->pdata[i], error);
    return ok;
}

char *sc_inventory_output_describe(const ScInventoryOutput *output)
{
    if (output->part_bytes->len > 1)
        return g_strdup_printf("%s, an index of %u parts beside it", output->path, output->part_bytes->len);
    return g_strdup(g_str_equal(output->path, "-") ? "stdout" : output->path);
}
