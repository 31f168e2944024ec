/* Reads any JSON as page records, and runs every rule and the triage on what was read. */
#include "tests/pairs/replay.h"

#include <stdint.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autoptr(cJSON) recording = cJSON_ParseWithLength((const char *)data, size);
    if (recording != NULL)
        sc_run_free(replay(recording));
    return 0;
}
