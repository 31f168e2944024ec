/* Prints the JSON report of the recording that its argument names. Without one, it lists the rules that need
 * recorded cases. */
#include "checks/registry.h"
#include "model/stored/run_json.h"
#include "model/text.h"
#include "tests/pairs/replay.h"
#include "tests/unit/checks_shuffled.h"

static void list_rules(void)
{
    g_autoptr(GPtrArray) rules = sc_rules_chosen(SC_ALL_PASSES);
    for (guint i = 0; i < rules->len; i++) {
        const ScRule *rule = rules->pdata[i];
        if (rule->pass & (SC_PASS_LOOK | SC_PASS_PHONE | SC_PASS_PRESS))
            puts(rule->id);
    }
}

/* In the words of --verbose. */
static void on_excuse(const char *page, const char *element, const char *excuse, G_GNUC_UNUSED void *data)
{
    g_printerr("Not reported on %s: \"%s\" (%s)\n", page, element, excuse);
}

static char *report_of(const char *text, const char *path, guint32 seed)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(cJSON) recording = sc_json_parse(text, path, &error);
    g_assert_no_error(error);
    shuffle_seed = seed;
    g_autoptr(ScRun) run = replay(recording, on_excuse);
    g_ptr_array_sort(run->rules, sc_text_order);
    g_ptr_array_sort(run->gaps, sc_text_order);
    char *report = NULL;
    size_t length = 0;
    FILE *out = open_memstream(&report, &length);
    sc_run_write_json(run, out);
    g_assert_cmpint(fclose(out), ==, 0);
    return report;
}

int main(int argc, char **argv)
{
    if (argc < 2) {
        list_rules();
        return 0;
    }
    g_autoptr(GError) error = NULL;
    g_autofree char *text = sc_text_read_file(argv[1], &error);
    g_assert_no_error(error);
    g_autofree char *report = report_of(text, argv[1], 0);
    /* The order of the rules changes nothing. */
    for (guint32 seed = 1; seed <= 2; seed++) {
        g_autofree char *shuffled = report_of(text, argv[1], seed);
        g_assert_true(g_str_equal(shuffled, report));
    }
    return fputs(report, stdout) < 0;
}
