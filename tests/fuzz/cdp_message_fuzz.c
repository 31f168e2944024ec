/* A message reads the same however it is split. The first byte is the size of the fragments. */
#include "cdp/message.h"

#include <stdint.h>

#define MAX_STRING_BYTES 24
#define MAX_MESSAGE_BYTES 512

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static char *read_in_steps(ScMessage *message, const uint8_t *data, size_t size, size_t step)
{
    for (size_t at = 0; at < size; at += step)
        sc_message_feed(message, (const char *)data + at, MIN(step, size - at));
    g_autoptr(cJSON) parsed = sc_message_finish(message);
    return parsed != NULL ? cJSON_PrintUnformatted(parsed) : NULL;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (size == 0)
        return 0;
    ScMessage *message = sc_message_new(MAX_STRING_BYTES, MAX_MESSAGE_BYTES);
    char *whole = read_in_steps(message, data + 1, size - 1, size);
    char *split = read_in_steps(message, data + 1, size - 1, (size_t)data[0] % 16 + 1);
    g_assert_cmpstr(split, ==, whole);
    g_assert_true(whole == NULL || g_utf8_validate(whole, -1, NULL));
    cJSON_free(whole);
    cJSON_free(split);
    sc_message_free(message);
    return 0;
}
