/* The step that notes what a page shows of its visitor's session. */
#include "browser/steps/steps.h"
#include "model/json.h"
#include "net/timer.h"

#define PROOF_WAIT_MS 3000
#define POLL_MS 100

static void look(ScStep *step);

/* A page that cannot answer shows no sign. Each answer replaces the last. */
static void on_seen(cJSON *value, G_GNUC_UNUSED const char *error, void *data)
{
    ScStep *step = data;
    const gint64 *until_ms = step->state;
    sc_record_set(step->page->facts, cJSON_CreateNull(), SC_FACTS_SESSION);
    sc_record_set(step->page->facts, cJSON_Duplicate(value, true), SC_FACTS_SESSION);
    if (!sc_json_bool(value, "showsProof") && sc_now_ms() < *until_ms)
        sc_step_wake_in(step, POLL_MS);
    else
        sc_step_done(step);
}

static void look(ScStep *step)
{
    const char *proof = step->page->settings->login->proof;
    sc_step_call(step, "sessionSigns", proof != NULL ? cJSON_CreateString(proof) : NULL, on_seen);
}

static void start(ScStep *step)
{
    const ScLivePage *page = step->page;
    if (page->settings->login == NULL || !page->facts->has_document || page->phase != SC_PAGE_READY) {
        sc_step_done(step);
        return;
    }
    if (step->argument != NULL && page->settings->login->proof != NULL && !sc_facts_show_login(page->facts))
        *(gint64 *)step->state = sc_now_ms() + PROOF_WAIT_MS;
    sc_step_allow(step, page->settings->timeout_ms + PROOF_WAIT_MS);
    look(step);
}

const ScStepKind sc_step_session_signs = {.repeatable = true,
                                          .state_size = sizeof(gint64),
                                          .start = start,
                                          .on_wake = look,
                                          .on_document_end = sc_step_done};
