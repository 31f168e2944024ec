#include "model/replay/recording.h"

#include "model/error.h"
#include "model/identity.h"
#include "model/text.h"

#include <glib/gstdio.h>

#define DEFAULT_TIMEOUT_MS 5000
#define MAX_TITLE_CHARS 200
#define MAX_TRAIL_STEPS 30
#define EXPORT_ADVICE "Export it from the Recorder panel of Chrome DevTools, as JSON"

static void clear_step(gpointer data)
{
    ScRecordedStep *step = data;
    cJSON_Delete(step->fields);
    g_free((char *)step->does.target);
    g_free(step->value);
}

void sc_recording_free(ScRecording *recording)
{
    if (recording == NULL)
        return;
    g_free(recording->path);
    g_free(recording->title);
    sc_url_free(recording->home);
    g_array_unref(recording->steps);
    g_ptr_array_unref(recording->secrets);
    g_free(recording);
}

static ScRecording *recording_new(const cJSON *root, const char *path)
{
    g_autofree char *name = g_filename_display_basename(path);
    const char *title = sc_json_string(root, "title");
    g_autofree char *line = sc_text_one_line(sc_text_is_blank(title) ? name : title);
    ScRecording recording = {g_filename_display_name(path), sc_text_clip(line, MAX_TITLE_CHARS), NULL,
                             g_array_new(FALSE, TRUE, sizeof(ScRecordedStep)),
                             g_ptr_array_new_with_free_func(g_free)};
    g_array_set_clear_func(recording.steps, clear_step);
    return g_memdup2(&recording, sizeof recording);
}

static bool read_steps(ScRecording *recording, const cJSON *root, char **variables, GError **error)
{
    const cJSON *steps = sc_json_get(root, "steps");
    int count = cJSON_GetArraySize(steps);
    int timeout_ms = DEFAULT_TIMEOUT_MS;
    if (!cJSON_IsArray(steps) || count == 0)
        return sc_input_fail(error, "not a recording: it has no \"steps\". " EXPORT_ADVICE);
    if (count > SC_MAX_RECORDED_STEPS)
        return sc_input_fail(error, "step %d is past the limit of %d steps; split the recording",
                             SC_MAX_RECORDED_STEPS + 1, SC_MAX_RECORDED_STEPS);
    if (!sc_recorded_timeout(root, &timeout_ms, error))
        return false;
    for (const cJSON *item = steps->child; item != NULL; item = item->next) {
        g_array_append_vals(recording->steps, &(ScRecordedStep){.timeout_ms = timeout_ms}, 1);
        ScRecordedStep *step = &g_array_index(recording->steps, ScRecordedStep, recording->steps->len - 1);
        if (!sc_recorded_step_read(step, item, variables, recording->secrets, error)) {
            g_prefix_error(error, "step %u: ", recording->steps->len);
            return false;
        }
        if (step->does.verb == SC_VERB_NAVIGATE && recording->home == NULL)
            recording->home = sc_url_parse(sc_json_string(item, "url"));
    }
    return true;
}

/* Counts the steps that begin before a fault of syntax: the objects in an array of the outermost one. */
static unsigned count_steps_before(const char *text, const char *fault)
{
    unsigned count = 0;
    int depth = 0;
    bool in_string = false;
    for (const char *at = text; at < fault; at++) {
        if (in_string && *at == '\\')
            at++;
        else if (*at == '"')
            in_string = !in_string;
        else if (!in_string && (*at == '{' || *at == '['))
            count += ++depth == 3;
        else if (!in_string && (*at == '}' || *at == ']'))
            depth--;
    }
    return count;
}

ScRecording *sc_recording_parse(const char *text, const char *path, char **variables, GError **error)
{
    const char *end = text;
    g_autoptr(cJSON) root = cJSON_ParseWithOpts(text, &end, true);
    if (root == NULL) {
        unsigned step = count_steps_before(text, end);
        g_autofree char *place = step > 0 ? g_strdup_printf(", at step %u", step) : g_strdup("");
        sc_input_fail(error, "%s:%u: " SC_JSON_INVALID "%s. " EXPORT_ADVICE, path, sc_text_line_at(text, end),
                      place);
        return NULL;
    }
    g_autoptr(ScRecording) recording = recording_new(root, path);
    if (!read_steps(recording, root, variables, error)) {
        g_prefix_error(error, "%s: ", path);
        return NULL;
    }
    return g_steal_pointer(&recording);
}

ScRecording *sc_recording_load(const char *path, GError **error)
{
    GStatBuf status;
    if (g_stat(path, &status) == 0 && (size_t)status.st_size > SC_MAX_RECORDING_BYTES) {
        sc_input_fail(error, "%s is over the %zu MB that a recording may have; split it", path,
                      SC_MAX_RECORDING_BYTES / 1024 / 1024);
        return NULL;
    }
    g_autofree char *text = sc_text_read_file(path, error);
    g_auto(GStrv) variables = g_get_environ();
    return text != NULL ? sc_recording_parse(text, path, variables, error) : NULL;
}

ScUrl *sc_recording_move(const ScRecording *recording, const char *href, const char *origin)
{
    g_autoptr(ScUrl) url = sc_url_parse(href);
    if (url != NULL && recording->home != NULL && sc_url_similar_origins(url, recording->home))
        return sc_url_on_origin(url, origin);
    return g_steal_pointer(&url);
}

ScTrail *sc_recording_trail(const ScRecording *recording, unsigned count)
{
    unsigned first = count > MAX_TRAIL_STEPS ? count - MAX_TRAIL_STEPS : 0;
    g_autofree char *omitted = g_strdup_printf("%u", first);
    ScTrail *trail = NULL;
    if (first > 0)
        trail = sc_trail_append(NULL, (ScTrailStep){SC_VERB_OMITTED, recording->title, true, omitted});
    for (unsigned i = first; i < count; i++) {
        const ScRecordedStep *step = &g_array_index(recording->steps, ScRecordedStep, i);
        if (step->does.verb != SC_VERB_KEY_UP && step->does.verb != SC_VERB_SET_VIEWPORT)
            trail = sc_trail_append(trail, step->does);
    }
    return trail;
}
