#include "browser/visit/frames.h"

#include "model/json.h"
#include "model/text.h"

#define MAX_CONTEXTS 3000

struct ScFrames {
    const char *main_frame;
    GHashTable *by_context; /* The ids of the other frames, by their execution contexts. */
    GHashTable *own;        /* The set of the ids of those that are part of the page. */
    unsigned activity;
};

ScFrames *sc_frames_new(const char *main_frame)
{
    ScFrames frames = {.main_frame = main_frame,
                       .by_context = g_hash_table_new_full(NULL, NULL, NULL, g_free),
                       .own = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    return g_memdup2(&frames, sizeof frames);
}

void sc_frames_free(ScFrames *frames)
{
    g_hash_table_unref(frames->own);
    g_hash_table_unref(frames->by_context);
    g_free(frames);
}

static void note_context(ScFrames *frames, const cJSON *context)
{
    const char *frame = sc_json_string(sc_json_get(context, "auxData"), "frameId");
    if (frame != NULL && !sc_frames_is_main(frames, frame) &&
        g_hash_table_size(frames->by_context) < MAX_CONTEXTS)
        g_hash_table_insert(frames->by_context, GINT_TO_POINTER(sc_json_int(context, "id")), g_strdup(frame));
}

static const char *adopt(ScFrames *frames, int context)
{
    const char *frame = g_hash_table_lookup(frames->by_context, GINT_TO_POINTER(context));
    if (frame != NULL)
        frames->activity += g_hash_table_add(frames->own, g_strdup(frame));
    return frame;
}

const char *sc_frames_event(ScFrames *frames, const char *method, const cJSON *params)
{
    if (g_str_equal(method, "Runtime.executionContextCreated")) {
        note_context(frames, sc_json_get(params, "context"));
    } else if (g_str_equal(method, "Page.frameNavigated")) {
        /* Its new document may be another origin's. */
        const char *frame = sc_json_string(sc_json_get(params, "frame"), "id");
        if (frame != NULL)
            g_hash_table_remove(frames->own, frame);
    } else if (g_str_equal(method, "Runtime.bindingCalled") &&
               sc_text_equal(sc_json_string(params, "name"), SC_FRAME_BINDING)) {
        return adopt(frames, sc_json_int(params, "executionContextId"));
    }
    return NULL;
}

bool sc_frames_is_main(const ScFrames *frames, const char *frame)
{
    return sc_text_equal(frame, frames->main_frame);
}

bool sc_frames_is_own(const ScFrames *frames, const char *frame)
{
    return sc_frames_is_main(frames, frame) || (frame != NULL && g_hash_table_contains(frames->own, frame));
}

bool sc_frames_is_own_context(const ScFrames *frames, int context)
{
    const char *frame = g_hash_table_lookup(frames->by_context, GINT_TO_POINTER(context));
    return frame == NULL || sc_frames_is_own(frames, frame);
}

unsigned sc_frames_activity(const ScFrames *frames)
{
    return frames->activity;
}
