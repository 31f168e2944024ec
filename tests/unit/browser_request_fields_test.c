#include "browser/action/outcome.h"

static void test_names_the_fields_of_each_encoding(void)
{
    static const char *const cases[][3] = {
        {"/search?q=green+tea&page=2#top?a=b", NULL, "q=green tea;page=2;"},
        {"/#/list?sort=name", NULL, ""},
        {"/save?id=7", "name=J%C3%BCrgen&tag=a&tag=b", "id=7;name=Jürgen;tag=a;tag=b;"},
        {"/save", "{\"name\":\"Ann\",\"address\":{\"city\":\"Bonn\"},\"tags\":[1,true],\"note\":null}",
         "name=Ann;address.city=Bonn;tags=1;tags=true;note=null;"},
        {"/save",
         "--x\r\nContent-Disposition: form-data; name=\"note\"\r\n\r\none\r\ntwo\r\n"
         "--x\r\nContent-Disposition: form-data; name=\"file\"; filename=\"\"\r\nContent-Type: "
         "text/plain\r\n\r\n\r\n--x--\r\n",
         "note=one\r\ntwo;file=;"},
        {"/save", "plain words", "=plain words;"},
        {"/save?bad=%FF&next=1", "\xff\xfe", "bad=%FF;next=1;=" SC_UNREAD ";"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(cJSON) fields = sc_request_fields(cases[i][0], cases[i][1]);
        g_autoptr(GString) found = g_string_new(NULL);
        SC_JSON_EACH (field, fields)
            g_string_append_printf(found, "%s=%s;", sc_json_string(field, "name"),
                                   sc_json_string(field, "value"));
        g_assert_cmpstr(found->str, ==, cases[i][2]);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/request-fields/names-the-fields-of-each-encoding",
                    test_names_the_fields_of_each_encoding);
    return g_test_run();
}
