/* Any text is either refused with an error, or gives a run whose saved form loads and saves the same. */
#include "model/stored/run_json.h"

#include <stdint.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static char *save(const ScRun *run)
{
    char *text = NULL;
    size_t length = 0;
    FILE *out = open_memstream(&text, &length);
    sc_run_write_json(run, out);
    (void)fclose(out);
    return text;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autofree char *text = g_utf8_make_valid((const char *)data, (gssize)size);
    g_autoptr(GError) error = NULL;
    g_autoptr(ScRun) run = sc_run_parse(text, "fuzz.json", &error);
    g_assert_true((run == NULL) == (error != NULL));
    if (run == NULL)
        return 0;

    g_autofree char *saved = save(run);
    g_autoptr(ScRun) loaded = sc_run_parse(saved, "saved.json", &error);
    g_assert_no_error(error);
    g_autofree char *saved_again = save(loaded);
    g_assert_cmpstr(saved, ==, saved_again);
    return 0;
}
