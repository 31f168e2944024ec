#include "browser/gather/gatherers.h"

#include "browser/gather/readers.h"

typedef struct {
    const char *name;
    ScReader *read;
    bool always; /* The crawl itself needs it, whatever the rules are. */
} Gatherer;

static const Gatherer gatherers[] = {
    {"head", sc_read_head, true},
    {"view", sc_read_view, true},
    {"content", sc_read_content, true},
    {"links", sc_read_links, true},
    {"overlay", sc_read_overlay, true},
    {"images", sc_read_images, false},
    {"candidates", sc_read_elements, false},
    {"media", sc_read_elements, false},
    {"placeholders", sc_read_elements, false},
    {"dummies", sc_read_elements, false},
    {"symbols", sc_read_elements, false},
    {"icons", sc_read_elements, false},
    {"manifests", sc_read_elements, false},
    {"workers", sc_read_elements, false},
    {"canonicals", sc_read_elements, false},
    {"cards", sc_read_elements, false},
    {"handled", sc_read_elements, false},
    {"contacts", sc_read_elements, false},
    {"absolute", sc_read_elements, false},
    {"unnamed", sc_read_elements, false},
    {"unlabelled", sc_read_elements, false},
    {"leaks", sc_read_elements, false},
    {"head_leaks", sc_read_elements, false},
    {"garbled", sc_read_elements, false},
    {"unreadable", sc_read_elements, false},
    {"wording", sc_read_elements, false},
    {"alternates", sc_read_elements, false},
    {"json_ld", sc_read_json_ld, false},
    {"outline", sc_read_outline, false},
    {"styling", sc_read_elements, false},
    {0},
};

cJSON *sc_gatherers_choose(const char *const *wanted)
{
    cJSON *names = cJSON_CreateArray();
    for (const Gatherer *gatherer = gatherers; gatherer->name != NULL; gatherer++) {
        if (gatherer->always || wanted == NULL || g_strv_contains(wanted, gatherer->name))
            cJSON_AddItemToArray(names, cJSON_CreateString(gatherer->name));
    }
    return names;
}

void sc_gatherers_read(const cJSON *answer, ScFacts *facts)
{
    facts->has_document = true;
    for (const Gatherer *gatherer = gatherers; gatherer->name != NULL; gatherer++) {
        const cJSON *found = sc_json_get(sc_json_get(answer, "found"), gatherer->name);
        if (found != NULL)
            gatherer->read(facts, gatherer->name, found);
    }
    sc_read_texts(facts, answer, "clipped", facts->clipped);
}
