#include "cli/output/snapshot_file.h"

#include "cli/output/staged_file.h"
#include "model/each.h"
#include "model/error.h"
#include "model/secrets/mask.h"
#include "model/text.h"

#include <sys/stat.h>

#define MAX_NAMED_PAGES 3

bool sc_snapshot_file_prepare(const ScOptions *options, GError **error)
{
    if (!sc_text_matches(options->output_file, SC_SNAPSHOT_NAME) ||
        sc_staged_file_is_stream(options->output_file))
        return sc_input_fail(error, "--output: a snapshot is a regular file whose name ends in .har");
    return sc_staged_file_probe(options->output_file, "--output", error);
}

/* It may hold a signed-in user's data, and would be committed with the rest of the project. */
static void keep_out_of_git(const char *path)
{
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *ignores = g_build_filename(folder, ".gitignore", NULL);
    if (g_str_equal(path, SC_DEFAULT_SNAPSHOT) && !g_file_test(ignores, G_FILE_TEST_EXISTS))
        g_file_set_contents(ignores, "*.har\n.gitignore\n", -1, NULL);
}

static char *describe(const ScRun *run, unsigned responses, const char *path)
{
    g_autoptr(GPtrArray) broken = g_ptr_array_new();
    SC_EACH_POINTER (const ScPage, page, run->pages) {
        if (!sc_page_works(page))
            g_ptr_array_add(broken, (gpointer)sc_url_text_local(page->url));
    }
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "Recorded %u page%s and %u response%s in %s.", run->pages->len,
                    sc_text_plural(run->pages->len), responses, sc_text_plural(responses), path);
    g_autofree char *named = sc_text_name_some(broken, MAX_NAMED_PAGES);
    if (broken->len > 0)
        g_string_append_printf(text, " Already broken, so not compared later: %s.", named);
    if (run->truncated)
        g_string_append(text, " The site has more pages: raise --max-pages to record them.");
    g_autofree char *masked = sc_mask_text(text->str);
    return sc_text_one_line(masked);
}

char *sc_snapshot_file_publish(const ScOptions *options, const ScRecorder *recorder, const ScRun *run,
                               GError **error)
{
    g_autoptr(ScStagedFile) file = sc_staged_file_open(options->output_file, "--output", error);
    if (file == NULL)
        return NULL;
    fchmod(file->descriptor, 0600);
    unsigned responses = sc_recorder_write(recorder, sc_staged_file_stream(file), error);
    if (!sc_staged_file_close(file, responses > 0 ? error : NULL) || responses == 0 ||
        !sc_staged_file_publish(file, error))
        return NULL;
    keep_out_of_git(options->output_file);
    return describe(run, responses, options->output_file);
}
