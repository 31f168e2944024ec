/* Any text is refused with a message that names the file, or gives steps that can be described and moved. */
#include "model/replay/recording.h"

#include "model/each.h"

#include <stdint.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const char *variables[] = {"VOUCHER=s3cret", "EMPTY=", NULL};
    g_autofree char *text = g_strndup(size > 0 ? (const char *)data : "", size);
    g_autoptr(GError) error = NULL;
    g_autoptr(ScRecording) recording = sc_recording_parse(text, "order.json", (char **)variables, &error);
    if (recording == NULL) {
        g_assert_true(g_str_has_prefix(error->message, "order.json:"));
        return 0;
    }
    SC_EACH (const ScRecordedStep, step, recording->steps) {
        g_autofree char *sentence = sc_trail_sentence(&step->does);
        g_assert_true(g_utf8_validate(sentence, -1, NULL) && strchr(sentence, '\n') == NULL);
        g_assert_true(step->timeout_ms > 0 && (step->value != NULL) == (step->does.verb == SC_VERB_CHANGE));
        sc_url_free(
            sc_recording_move(recording, sc_json_string(step->fields, "url"), "http://127.0.0.1:3000"));
    }
    sc_trail_free(sc_recording_trail(recording, recording->steps->len));
    return 0;
}
