#include "model/stored/json_outline.h"

#include <string.h>

/* The entries of "list" in the top object, printed, or the error. */
static char *read_list(const char *text)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GString) printed = g_string_new(NULL);
    g_auto(ScJsonOutline) outline = {.text = text, .path = "f"};
    if (!sc_json_outline_parse(&outline, (const char *[]){"list", NULL}, &error))
        return g_strndup(error->message, strlen("f:1"));
    const char *const *start = sc_json_outline_entries(&outline, sc_json_get(outline.root, "list"));
    for (; *start != NULL; start++) {
        g_autoptr(cJSON) entry = sc_json_outline_read(&outline, *start, &error);
        if (entry == NULL)
            return g_strndup(error->message, strlen("f:1"));
        g_autofree char *one = cJSON_PrintUnformatted(entry);
        g_string_append_printf(printed, "%s ", one);
    }
    return g_strdup(printed->str);
}

static void test_entries_and_faults(void)
{
    static const char *const cases[][2] = {
        {"{\"list\": []}", ""},
        {"{\"a\": {\"list\": [1]}, \"list\": [12,null , true,\"],\", [[]], {\"list\": [3]}], \"z\": [4]}",
         "12 null true \"],\" [[]] {\"list\":[3]} "},
        {"{\"list\": [\"raw\ttab\"]}", "\"raw\\ttab\" "},
        {"{\"list\": [1,\n\"\\ud800\"]}", "f:2"},
        {"{\"list\": [1,\n2],\n\"a\": \"\\ud800\"}", "f:3"},
        {"{\"list\": [1,\n2", "f:2"},
        {"{\"list\": [1\n2]\n}", "f:2"},
    };
    /* The text is scanned in blocks of 16 KB, whose end must fall on every byte. */
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        for (int padding = 16384 - (int)strlen(cases[i][0]) - 1; padding <= 16384; padding++) {
            g_autofree char *text = g_strdup_printf("%*s%s", padding, "", cases[i][0]);
            g_autofree char *result = read_list(text);
            g_assert_cmpstr(result, ==, cases[i][1]);
        }
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/json-outline/entries-and-faults", test_entries_and_faults);
    return g_test_run();
}
