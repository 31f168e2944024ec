/* The step that reads the inline scripts which threw. Their place in a page says nothing about another page.
 */
#include "browser/steps/steps.h"
#include "model/json.h"
#include "model/text.h"

#define ANSWER_TIMEOUT_MS 2000

/* The step's state is the index of the throw that is being read. */
static const ScThrow *next_inline_throw(const ScStep *step)
{
    const ScFacts *facts = step->page->facts;
    for (guint *index = step->state; *index < facts->throws->len; ++*index) {
        const ScThrow *thrown = &g_array_index(facts->throws, ScThrow, *index);
        if (sc_resource_find(facts, thrown->source) == NULL)
            return thrown;
    }
    return NULL;
}

static void read_next(ScStep *step);

static void on_source(cJSON *result, G_GNUC_UNUSED const char *error, void *data)
{
    ScStep *step = data;
    const char *source = sc_json_string(result, "scriptSource");
    if (source != NULL) {
        g_autofree char *shape = sc_text_fold_digits(source);
        g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA1, shape, -1);
        g_autofree char *code = g_strconcat(SC_INLINE_CODE, digest, NULL);
        sc_record_set(step->page->facts, cJSON_CreateString(code), "log/throws/%u/code",
                      *(guint *)step->state);
    }
    ++*(guint *)step->state;
    read_next(step);
}

/* This also resumes a page that has paused at a `debugger` statement meanwhile. */
static void finish(ScStep *step)
{
    sc_tab_call(step->page->tab, (ScCall){.method = "Debugger.disable"});
    sc_step_done(step);
}

static void read_next(ScStep *step)
{
    const ScThrow *thrown = next_inline_throw(step);
    if (thrown == NULL) {
        finish(step);
        return;
    }
    cJSON *params = sc_params("scriptId", cJSON_CreateString(thrown->script_id), NULL);
    sc_tab_call(step->page->tab,
                (ScCall){NULL, "Debugger.getScriptSource", params, on_source, step, ANSWER_TIMEOUT_MS});
}

static void on_enabled(cJSON *result, G_GNUC_UNUSED const char *error, void *step)
{
    if (result != NULL)
        read_next(step);
    else
        finish(step);
}

static void start(ScStep *step)
{
    if (!step->page->facts->has_document || step->page->out_of_time || next_inline_throw(step) == NULL)
        sc_step_done(step);
    else
        sc_tab_call(step->page->tab,
                    (ScCall){NULL, "Debugger.enable", NULL, on_enabled, step, ANSWER_TIMEOUT_MS});
}

const ScStepKind sc_step_inline_throws = {
    .repeatable = true, .state_size = sizeof(guint), .start = start, .on_document_end = finish};
