#include "browser/visit/page_log.h"

#include "cdp/message.h"

static void test_reads_like_a_console(void)
{
    /* Single quotes stand for JSON's double ones. */
    static const char *const cases[][2] = {
        {"[]", ""},
        {"[{'value':'a'},{'value':1.5,'description':'1.5'},{'value':false}]", "a 1.5 false"},
        {"[{'type':'object','subtype':'null','value':null},{'type':'undefined'}]", "null undefined"},
        {"[{'value':'%s has %d'},{'value':'cart'},{'description':'3'},{'value':'items'}]",
         "cart has 3 items"},
        {"[{'value':'%cStop'},{'value':'color: red'}]", "Stop"},
        {"[{'value':'%s at 100%'}]", "%s at 100%"},
        {"[{'subtype':'error','description':'Error: no\\n    at f (a.js:1:2)','preview':{}}]", "Error: no"},
        {"[{'preview':{'properties':[{'name':'code','value':'7'},{'name':'why'}]}}]", "{code: 7, why: …}"},
        {"[{'subtype':'array','preview':{'subtype':'array','properties':[{'name':'0','value':'a'}]}}]",
         "[a]"},
        {"[{'value':'ééééééééééééééééééééééééééééééééééééééééé'}]",
         "ééééééééééééééééééééééééééééééééééééééé…"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *json = g_strdelimit(g_strdup(cases[i][0]), "'", '"');
        g_autoptr(cJSON) arguments = sc_message_parse(json);
        g_assert_nonnull(arguments);
        g_autofree char *text = sc_console_text(arguments, 40);
        g_assert_cmpstr(text, ==, cases[i][1]);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/console-text/reads-like-a-console", test_reads_like_a_console);
    return g_test_run();
}
