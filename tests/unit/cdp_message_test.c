#include "cdp/message.h"

#include <string.h>

#define REPLACED "\xEF\xBF\xBD"

static cJSON *read_whole(ScMessage *message, const char *json)
{
    sc_message_feed(message, json, strlen(json));
    return sc_message_finish(message);
}

static void test_repairs_what_the_parser_would_refuse(void)
{
    static const char *const cases[][2] = {
        {"\"\\ud83d\\uDE00\"", "😀"},
        {"\"a\\ud83d\"", "a" REPLACED},
        {"\"\\ude00z\"", REPLACED "z"},
        {"\"\\ud83d\\n\"", REPLACED "\n"},
        {"\"\\ud83d\\ud83d\\ude00\"", REPLACED "😀"},
        {"\"a\\u0000z\"", "a" REPLACED "z"},
        {"\"\\\\u0000 \\\"\"", "\\u0000 \""},
        {"\"a\xFFz\"", "a" REPLACED "z"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(cJSON) parsed = sc_message_parse(cases[i][0]);
        g_assert_cmpstr(cJSON_GetStringValue(parsed), ==, cases[i][1]);
    }
}

static void test_cuts_long_strings(void)
{
    static const char *const cases[][2] = {
        {"{\"a\":\"12345678\",\"b\":\"kept\"}", "12345678"},
        {"{\"a\":\"123456789 \\\" \\\\\",\"b\":\"kept\"}", "12345678"},
        {"{\"a\":\"1234567é\",\"b\":\"kept\"}", "1234567" REPLACED},
        {"{\"a\":\"1234567\\ud83d\\ude00z\",\"b\":\"kept\"}", "1234567😀"},
    };
    ScMessage *message = sc_message_new(8, 100);
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(cJSON) parsed = read_whole(message, cases[i][0]);
        g_assert_cmpstr(sc_param_string(parsed, "a"), ==, cases[i][1]);
        g_assert_cmpstr(sc_param_string(parsed, "b"), ==, "kept");
    }
    sc_message_free(message);
}

static void test_reads_on_after_a_refused_message(void)
{
    static const char *const refused[] = {"[1,2,3,4,5,6,7,8]", "[\"open\\ud83d\\u00", "", "nonsense"};
    ScMessage *message = sc_message_new(100, 16);
    for (size_t i = 0; i < G_N_ELEMENTS(refused); i++) {
        g_assert_null(read_whole(message, refused[i]));
        g_autoptr(cJSON) longest = read_whole(message, "[1,2,3,4,5,6,78]");
        g_assert_cmpint(cJSON_GetArraySize(longest), ==, 7);
    }
    sc_message_free(message);
}

static GString *random_message(GRand *random)
{
    static const char *const pieces[] = {"a",    "é",    "😀",   "\\ud83d", "\\ude00", "\\u0000",
                                         "\\\\", "\\\"", "\\n", "\\u00e9", "\",\""};
    GString *json = g_string_new("[\"");
    for (int count = g_rand_int_range(random, 0, 30); count > 0; count--)
        g_string_append(json, pieces[g_rand_int_range(random, 0, G_N_ELEMENTS(pieces))]);
    return g_string_append(json, "\"]");
}

static void test_any_fragmentation_reads_the_same(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    ScMessage *message = sc_message_new(30, 1000);
    for (int i = 0; i < 5000; i++) {
        g_autoptr(GString) json = random_message(random);
        g_autoptr(cJSON) whole = read_whole(message, json->str);
        for (size_t at = 0, step = 0; at < json->len; at += step) {
            step = (size_t)g_rand_int_range(random, 0, 8);
            sc_message_feed(message, json->str + at, MIN(step, json->len - at));
        }
        g_autoptr(cJSON) split = sc_message_finish(message);
        g_assert_nonnull(whole);
        g_assert_true(cJSON_Compare(whole, split, true));
    }
    sc_message_free(message);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/message/repairs-what-the-parser-would-refuse",
                    test_repairs_what_the_parser_would_refuse);
    g_test_add_func("/message/cuts-long-strings", test_cuts_long_strings);
    g_test_add_func("/message/reads-on-after-a-refused-message", test_reads_on_after_a_refused_message);
    g_test_add_func("/message/any-fragmentation-reads-the-same", test_any_fragmentation_reads_the_same);
    return g_test_run();
}
