/* Reads any JSON as page records, and runs every rule and the triage on what was read. */
#include "tests/pairs/replay.h"

#include <stdint.h>
#include <string.h>

#define MAX_CHANGES 12

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size, unsigned seed);
size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t max_size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autoptr(cJSON) recording = cJSON_ParseWithLength((const char *)data, size);
    g_log_set_always_fatal(G_LOG_LEVEL_CRITICAL | G_LOG_LEVEL_WARNING);
    if (recording != NULL)
        sc_run_free(replay(recording, NULL));
    return 0;
}

/* Walks down at random, so that a short section is changed as often as a long one. */
static cJSON *pick_container(GRand *random, cJSON *node)
{
    for (int depth = 0;; depth++) {
        cJSON *child = NULL;
        int containers = 0;
        for (cJSON *each = node->child; each != NULL; each = each->next)
            child = each->child != NULL && g_rand_int_range(random, 0, ++containers) == 0 ? each : child;
        if (child == NULL || (depth > 2 && g_rand_int_range(random, 0, 5) == 0))
            return node;
        node = child;
    }
}

static cJSON *pick_child(GRand *random, const cJSON *node)
{
    return cJSON_GetArrayItem(node, g_rand_int_range(random, 0, MAX(cJSON_GetArraySize(node), 1)));
}

static cJSON *changed(GRand *random, const cJSON *value)
{
    static const double numbers[] = {-1e300, G_MININT, -1, 0, 0.5, 1, 2, 3, 7, 404, G_MAXINT, 1e300};
    if (cJSON_IsBool(value))
        return cJSON_CreateBool(cJSON_IsFalse(value));
    if (!cJSON_IsString(value))
        return cJSON_CreateNumber(numbers[g_rand_int_range(random, 0, G_N_ELEMENTS(numbers))]);
    char text[256] = "";
    g_strlcpy(text, value->valuestring, sizeof text);
    size_t length = LLVMFuzzerMutate((uint8_t *)text, strlen(text), sizeof text);
    g_autofree char *valid = g_utf8_make_valid(text, (gssize)length);
    return cJSON_CreateString(valid);
}

/* Removes a value, changes it, or adds one from elsewhere under its own name or in this one's place. */
static void change_one(GRand *random, cJSON *root)
{
    cJSON *parent = pick_container(random, root);
    cJSON *old = pick_child(random, parent);
    const cJSON *other = pick_child(random, pick_container(random, root));
    int choice = g_rand_int_range(random, 0, 6);
    if (old == NULL || other == NULL)
        return;
    cJSON *value = choice < 2 ? cJSON_Duplicate(other, true) : changed(random, old);
    cJSON_AddItemToObject(parent, (choice == 0 ? other : old)->string ?: "", value);
    if (choice > 0)
        cJSON_ReplaceItemViaPointer(parent, old, cJSON_DetachItemViaPointer(parent, value));
    if (choice == 2)
        cJSON_Delete(cJSON_DetachItemViaPointer(parent, value));
}

/* Changing bytes would mostly give text that is no JSON, and never reach the reader. */
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size, unsigned seed)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    g_autoptr(cJSON) root = cJSON_ParseWithLength((const char *)data, size);
    for (int left = g_rand_int_range(random, 1, MAX_CHANGES); root != NULL && left > 0; left--)
        change_one(random, root);
    g_autofree char *text = cJSON_PrintUnformatted(root);
    size_t length = text != NULL ? strlen(text) : 0;
    if (length == 0 || length >= max_size)
        return LLVMFuzzerMutate(data, size, max_size);
    memcpy(data, text, length + 1);
    return length;
}
