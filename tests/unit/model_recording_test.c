/* Reading the recordings of Chrome's Recorder. */
#include "model/replay/recording.h"

#include "model/error.h"
#include "model/text.h"

#include <string.h>

static const char *variables[] = {"VOUCHER=s3cret", "EMPTY=", NULL};

/* Single quotes stand for double ones. */
static ScRecording *parse(const char *text, GError **error)
{
    g_autofree char *json = g_strdelimit(g_strdup(text), "'", '"');
    return sc_recording_parse(json, "order.json", (char **)variables, error);
}

static void test_reads_the_sample(void)
{
    g_autoptr(GError) error = NULL;
    g_autofree char *text = sc_text_read_file(SC_SOURCE_DIR "/fixtures/recording-v1.json", &error);
    g_autoptr(ScRecording) recording = sc_recording_parse(text, "order.json", (char **)variables, &error);
    g_assert_no_error(error);
    const ScRecordedStep *steps = (const ScRecordedStep *)recording->steps->data;
    g_autoptr(ScTrail) taken = sc_recording_trail(recording, recording->steps->len);
    g_autofree char *trail = sc_trail_text(taken, "\n");
    g_assert_cmpstr(trail, ==,
                    "Open /basket\nFill in \"Voucher\"\nPress Tab\nClick \"Place order\"\nWait for #thanks");
    g_assert_cmpstr(steps[2].value, ==, "TEA-s3cret");
    g_assert_true(steps[2].is_secret && !steps[2].navigates && steps[5].navigates);
    g_assert_cmpint(steps[5].timeout_ms, ==, 8000);
    g_assert_cmpint(steps[6].timeout_ms, ==, 20000);

    g_autoptr(ScUrl) own =
        sc_recording_move(recording, "https://www.shop.example/a?b", "http://127.0.0.1:3000");
    g_autoptr(ScUrl) other =
        sc_recording_move(recording, "https://bank.example/pay", "http://127.0.0.1:3000");
    g_assert_cmpstr(own->href, ==, "http://127.0.0.1:3000/a?b");
    g_assert_cmpstr(other->href, ==, "https://bank.example/pay");
}

static void assert_refused(const char *text, const char *wanted)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(ScRecording) recording = parse(text, &error);
    g_assert_error(error, SC_ERROR, SC_ERROR_INPUT);
    if (strstr(error->message, wanted) == NULL)
        g_test_fail_printf("\"%s\" is not in \"%s\"", wanted, error->message);
}

static void test_names_the_damaged_step(void)
{
    static const char *const cases[][2] = {
        {"{'type':'wiggle'}", "order.json: step 2: \"wiggle\" is not a type"},
        {"{'type':'customStep','name':'x'}", "step 2: a customStep"},
        {"7", "step 2: it has no \"type\""},
        {"{'type':'click'}", "step 2: click needs \"selectors\""},
        {"{'type':'click','selectors':[[]]}", "step 2: \"selectors\" must be"},
        {"{'type':'click','selectors':['a'],'frame':[-1]}", "step 2: \"frame\" must be"},
        {"{'type':'close','timeout':1e99}", "step 2: \"timeout\" must be"},
        {"{'type':'navigate','url':'file:///tmp/a.html'}", "step 2: \"url\" must start"},
        {"{'type':'change','selectors':['a'],'value':'${UNSET}'}", "step 2: it types ${UNSET}"},
        {"{'type':'change','selectors':['a'],'value':'${EMPTY}'}", "step 2: it types ${EMPTY}"},
        {"{'type':'click','selectors':[['a'", "not valid JSON, at step 2"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *text = g_strconcat("{'steps':[{'type':'close'},", cases[i][0], "]}", NULL);
        assert_refused(text, cases[i][1]);
    }
    assert_refused("[1, 2]", "order.json: not a recording");
}

static void test_refuses_too_many_steps(void)
{
    g_autoptr(GString) text = g_string_new("{'steps':[{'type':'close'}");
    for (int i = 0; i < SC_MAX_RECORDED_STEPS; i++)
        g_string_append(text, ",{'type':'close'}");
    assert_refused(g_string_append(text, "]}")->str, "step 1001 is past the limit");
}

static void test_typed_password_is_a_secret(void)
{
    g_autoptr(ScRecording) recording =
        parse("{'steps':[{'type':'change','selectors':['#name'],'value':'tester'},"
              "{'type':'change','selectors':['aria/Password'],'value':'hunter22'},"
              "{'type':'change','selectors':['#note'],'value':''}]}",
              NULL);
    g_assert_cmpuint(recording->secrets->len, ==, 1);
    g_assert_cmpstr(recording->secrets->pdata[0], ==, "hunter22");
    g_assert_cmpstr(recording->title, ==, "order.json");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/recording/reads-the-sample", test_reads_the_sample);
    g_test_add_func("/recording/names-the-damaged-step", test_names_the_damaged_step);
    g_test_add_func("/recording/refuses-too-many-steps", test_refuses_too_many_steps);
    g_test_add_func("/recording/typed-password-is-a-secret", test_typed_password_is_a_secret);
    return g_test_run();
}
