/* Prints the JSON report of the recording that its argument names. Without one, it lists the rules that need
 * recorded cases. */
#include "checks/registry.h"
#include "model/stored/run_json.h"
#include "model/text.h"
#include "tests/pairs/replay.h"

static void list_rules(void)
{
    g_autoptr(GPtrArray) rules = sc_rules_list();
    for (guint i = 0; i < rules->len; i++) {
        const ScRule *rule = rules->pdata[i];
        if (rule->pass & (SC_PASS_LOOK | SC_PASS_PHONE))
            puts(rule->id);
    }
}

int main(int argc, char **argv)
{
    if (argc < 2) {
        list_rules();
        return 0;
    }
    g_autoptr(GError) error = NULL;
    g_autofree char *text = sc_text_read_file(argv[1], &error);
    g_autoptr(cJSON) recording = text != NULL ? sc_json_parse(text, argv[1], &error) : NULL;
    g_assert_no_error(error);
    g_autoptr(ScRun) run = replay(recording);
    sc_run_write_json(run, stdout);
    return 0;
}
