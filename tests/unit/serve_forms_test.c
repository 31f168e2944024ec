#include "serve/netlify/forms.h"

#include <string.h>

#define FIELD(name) "<input type=\"hidden\" name=\"form-name\" value=\"" name "\">"

static void test_deploying(void)
{
    /* A page, the name that it registers, and the page as it is deployed. NULL if it has no marked form. */
    static const char *const cases[][3] = {
        {"<form name=a netlify></form>", "a", "<form name=a        >" FIELD("a") "</form>"},
        {"\xE9<FORM\ndata-netlify='true' x=\">\" name='Q&amp;A'>", "Q&A",
         "\xE9<FORM\n                    x=\">\" name='Q&amp;A'>" FIELD("Q&amp;A")},
        {"<form netlify><input value=b name='form-name'></form>", "b",
         "<form        ><input value=b name='form-name'></form>"},
        {"<form name=a netlify></form><form>" FIELD("b"), "a",
         "<form name=a        >" FIELD("a") "</form><form>" FIELD("b")},
        {"<form name=a data-netlify=\"false\">", NULL, NULL},
        {"<form name=a netlify-honeypot=bot class=\"a netlify b\">", NULL, NULL},
        {"<!-- <form name=a netlify> --><script>'<form name=a netlify>'</script>", NULL, NULL},
        {"<form-field netlify>", NULL, NULL},
        {"", NULL, NULL},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GBytes) page = g_bytes_new(cases[i][0], strlen(cases[i][0]));
        g_autoptr(GHashTable) forms = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
        sc_forms_register(forms, page);
        g_assert_cmpuint(g_hash_table_size(forms), ==, cases[i][1] != NULL);
        g_assert_true(cases[i][1] == NULL || g_hash_table_contains(forms, cases[i][1]));
        g_autoptr(GBytes) deployed = sc_forms_deploy(page);
        const char *wanted = cases[i][2] != NULL ? cases[i][2] : cases[i][0];
        g_assert_cmpmem(g_bytes_get_data(deployed, NULL), g_bytes_get_size(deployed), wanted, strlen(wanted));
    }
}

static void test_posted_name(void)
{
    static const char *const cases[][2] = {
        {"email=a&form-name=Q%26A+form&x=1", "Q&A form"},
        {"--x\r\nContent-Disposition: form-data; name=\"form-name\"\r\n\r\ncontact\r\n--x--", "contact"},
        {"my-form-name=a", NULL},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GBytes) body = g_bytes_new(cases[i][0], strlen(cases[i][0]));
        g_autofree char *name = sc_form_name_posted(body);
        g_assert_cmpstr(name, ==, cases[i][1]);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/forms/deploying", test_deploying);
    g_test_add_func("/forms/posted-name", test_posted_name);
    return g_test_run();
}
