#include "model/snapshot/recorder.h"
#include "model/snapshot/snapshot.h"
#include "model/text.h"

#include <glib/gstdio.h>
#include <string.h>
#include <unistd.h>

#define HOME "https://shop.example/"
#define PAGE_ENTRY \
    "{\"request\":{\"method\":\"GET\",\"url\":\"" HOME "\"},\"response\":{\"status\":200,\"content\":" \
    "{\"mimeType\":\"text/html\",\"text\":\"a \\\\ud800 \\ud800 \\\"]}\"}}}"

static ScSnapshot *open_text(const char *text, GError **error)
{
    g_autofree char *path = NULL;
    close(g_file_open_tmp("test-XXXXXX.har", &path, NULL));
    g_assert_true(g_file_set_contents(path, text, -1, NULL));
    ScSnapshot *snapshot = sc_snapshot_open(path, error);
    g_unlink(path);
    return snapshot;
}

static cJSON *request_of(const char *url, const char *accept)
{
    g_autoptr(cJSON) headers = cJSON_CreateArray();
    sc_header_list_add(headers, "accept", accept);
    return sc_entry_new("GET", url, headers, NULL);
}

static bool add(ScRecorder *recorder, const char *url, const char *accept, int status, ScRecordedBody body)
{
    g_autoptr(cJSON) entry = request_of(url, accept);
    g_autoptr(cJSON) headers = cJSON_CreateArray();
    sc_header_list_add(headers, "Content-Type", accept);
    sc_entry_set_response(entry, status, headers);
    return sc_recorder_add(recorder, entry, body);
}

static ScRecordedBody text_of(const char *text)
{
    return (ScRecordedBody){text, .length = strlen(text)};
}

static ScSnapshot *snapshot_of(ScRecorder *recorder)
{
    g_autofree char *text = NULL;
    size_t length = 0;
    FILE *out = open_memstream(&text, &length);
    add(recorder, HOME, "text/html", 200, text_of("<p>Home"));
    g_assert_cmpuint(sc_recorder_write(recorder, out, NULL), >, 0);
    g_assert_cmpint(fclose(out), ==, 0);
    return open_text(text, NULL);
}

/* `want` is NULL for an answer that is not recorded. */
static void assert_plays(const ScSnapshot *snapshot, const char *url, const char *accept, const char *want)
{
    g_autoptr(cJSON) request = request_of(url, accept);
    g_autoptr(ScPlayed) played = sc_snapshot_play(snapshot, request);
    g_autofree char *got =
        played != NULL ? g_strndup(g_bytes_get_data(played->body, NULL), g_bytes_get_size(played->body))
                       : NULL;
    g_assert_cmpstr(got, ==, want);
}

static void test_any_bytes_come_back(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(27);
    g_autoptr(ScRecorder) recorder = sc_recorder_new(NULL);
    g_autoptr(GPtrArray) bodies = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
    for (guint i = 0; i < 200; i++) {
        static const char awkward[] = "\"\\{}[],:\n\0\xC3\xA9u";
        size_t length = (size_t)g_rand_int_range(random, 1, i % 20 == 0 ? 200000 : 12);
        char *bytes = g_malloc(length);
        for (size_t at = 0; at < length; at++)
            bytes[at] = awkward[g_rand_int_range(random, 0, i % 2 == 0 ? 9 : (int)sizeof awkward)];
        g_autofree char *url = g_strdup_printf(HOME "%u", i);
        add(recorder, url, "text/plain", 200, (ScRecordedBody){bytes, .length = length});
        g_ptr_array_add(bodies, g_bytes_new_take(bytes, length));
    }
    g_autoptr(ScSnapshot) snapshot = snapshot_of(recorder);
    for (guint i = 0; i < bodies->len; i++) {
        g_autofree char *url = g_strdup_printf(HOME "%u", i);
        g_autoptr(cJSON) request = request_of(url, "*/*");
        g_autoptr(ScPlayed) played = sc_snapshot_play(snapshot, request);
        g_assert_true(g_bytes_equal(played->body, bodies->pdata[i]));
    }
}

static void test_requests_find_their_answers(void)
{
    g_autoptr(ScRecorder) recorder = sc_recorder_new(NULL);
    add(recorder, HOME "a.css", "text/css", 200, text_of("sheet"));
    add(recorder, HOME "a.css", "*/*", 200, text_of("module"));
    add(recorder, HOME "list?page=2&_=123&from=2027-01-02", "*/*", 200, text_of("second"));
    add(recorder, HOME "day?on=2027-01-01", "*/*", 200, text_of("Friday"));
    add(recorder, HOME "day?on=2027-01-02", "*/*", 200, text_of("Saturday"));
    g_autoptr(ScSnapshot) snapshot = snapshot_of(recorder);
    assert_plays(snapshot, HOME "a.css", "text/css,*/*;q=0.1", "sheet");
    assert_plays(snapshot, HOME "a.css#top", "*/*", "module");
    assert_plays(snapshot, HOME "list?page=2&_=456&from=2027-03-04", "*/*", "second");
    assert_plays(snapshot, HOME "list?page=3&_=123&from=2027-01-02", "*/*", NULL);
    assert_plays(snapshot, HOME "day?on=2027-01-02", "*/*", "Saturday");
    assert_plays(snapshot, "https://other.example/a.css", "*/*", NULL);
}

static void test_which_answer_stands(void)
{
    g_autoptr(ScRecorder) recorder = sc_recorder_new(NULL);
    g_assert_true(add(recorder, HOME "data", "*/*", 503, text_of("busy")));
    g_assert_true(add(recorder, HOME "data", "*/*", 200, text_of("first")));
    g_assert_false(add(recorder, HOME "data", "*/*", 200, text_of("second")));
    add(recorder, HOME "a.js", "*/*", 200, (ScRecordedBody){"old", 3, .is_code = true});
    add(recorder, HOME "a.js", "*/*", 200, (ScRecordedBody){"new", 3, .is_code = true});
    add(recorder, HOME "a.js", "*/*", 504, (ScRecordedBody){"bad", 3, .is_code = true});
    g_autoptr(ScSnapshot) snapshot = snapshot_of(recorder);
    assert_plays(snapshot, HOME "data", "*/*", "first");
    assert_plays(snapshot, HOME "a.js", "*/*", "new");
}

static void test_secrets_go_and_words_stay(void)
{
    g_autoptr(ScRecorder) recorder = sc_recorder_new(NULL);
    add(recorder, HOME "me?access_token=abc", "application/json", 200,
        text_of("{\"a\":\"s3ssion-id\",\"zone\":\"Europe/"
                "Berlin\",\"role\":\"admin\",\"password\":\"Password\"}"));
    g_autoptr(cJSON) headers = cJSON_CreateArray();
    sc_header_list_add(headers, "Cookie", "zone=Europe/Berlin; sid=s3ssion-id");
    sc_recorder_hear(recorder, headers);
    g_autoptr(GPtrArray) given = g_ptr_array_new();
    g_ptr_array_add(given, (gpointer) "admin");
    sc_recorder_add_secrets(recorder, given);
    g_autoptr(ScSnapshot) snapshot = snapshot_of(recorder);
    assert_plays(
        snapshot, HOME "me?access_token=other", "*/*",
        "{\"a\":\"**********\",\"zone\":\"Europe/Berlin\",\"role\":\"admin\",\"password\":\"Password\"}");
}

static void test_damaged_files_name_the_cause(void)
{
    static const char *const cases[][2] = {
        {"", "is empty"},
        {"PK\3\4", "compressed"},
        {"\xFF\xFE{", "UTF-16"},
        {"<html>", "not valid JSON"},
        {"{\"log\":{}}", "no HAR file"},
        {"{\"log\":{\"entries\":[]}}", "no page"},
        {"{\"log\":{\"entries\":[" PAGE_ENTRY ",{\"req", "cut off after 1 entries"},
        {"{\"log\":{\"entries\":[" PAGE_ENTRY "]}", "not valid JSON"},
        {"{\"log\":{\"entries\":[" PAGE_ENTRY ",{nope}]}}", "entry 2 is not valid JSON"},
        {"{\"log\":{\"entries\":[" PAGE_ENTRY ",7]}}", "entry 2 is not valid JSON"},
        {"{\"log\":{\"entries\":[{}]}}", "entry 1 has no request"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GError) error = NULL;
        g_assert_null(open_text(cases[i][0], &error));
        if (!sc_text_matches(error->message, cases[i][1]))
            g_error("\"%s\" lacks \"%s\"", error->message, cases[i][1]);
    }
}

static void test_half_a_surrogate_pair_is_read(void)
{
    g_autoptr(ScSnapshot) snapshot =
        open_text("\xEF\xBB\xBF{\"log\": {\"entries\" : [\r\n" PAGE_ENTRY "]}}", NULL);
    assert_plays(snapshot, HOME, "text/html", "a \\ud800 \xEF\xBF\xBD \"]}");
}

static void test_sample_opens(void)
{
    g_autoptr(ScSnapshot) snapshot = sc_snapshot_open(SC_SOURCE_DIR "/fixtures/snapshot-v1.har", NULL);
    g_autofree char *url = g_strconcat(sc_snapshot_origin(snapshot, NULL), "/teas", NULL);
    g_assert_true(sc_snapshot_has(snapshot, url));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/snapshot/any-bytes-come-back", test_any_bytes_come_back);
    g_test_add_func("/snapshot/requests-find-their-answers", test_requests_find_their_answers);
    g_test_add_func("/snapshot/which-answer-stands", test_which_answer_stands);
    g_test_add_func("/snapshot/secrets-go-and-words-stay", test_secrets_go_and_words_stay);
    g_test_add_func("/snapshot/damaged-files-name-the-cause", test_damaged_files_name_the_cause);
    g_test_add_func("/snapshot/half-a-surrogate-pair-is-read", test_half_a_surrogate_pair_is_read);
    g_test_add_func("/snapshot/sample-opens", test_sample_opens);
    return g_test_run();
}
