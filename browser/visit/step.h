/* What a step of a visit is, and what it can ask of the visit. */
#pragma once

#include "browser/visit/live_page.h"

typedef struct ScVisit ScVisit;
typedef struct ScStep ScStep;
typedef void ScStepFunc(ScStep *step);

/* Only `start` is required. A step ends by sc_step_done or sc_step_fail. Called from within `start`, they
 * take effect once that has returned. */
struct ScStepKind {
    bool repeatable;       /* Doing it again changes nothing on a server, so the visit may be retried. */
    bool gets_last_chance; /* At the deadline, a page that can be described is `out_of_time`, not failed. */
    unsigned passes; /* ScPass bits. If there are any, it runs only with one of them, on a page to audit. */
    size_t state_size;
    ScStepFunc *start;
    ScStepFunc *on_wake;
    /* Sees each of the tab's events first. It may not end the step. */
    void (*on_event)(ScStep *step, const char *method, const cJSON *params);
    /* After each of the tab's events, unless steps of its own are running. */
    void (*on_change)(ScStep *step, ScNavigationChange change);
    /* In its place, once the document has been replaced or has ended: a call into that may never be answered.
     */
    ScStepFunc *on_document_end;
    /* Takes a failure of this step or one of its own, which would otherwise end the steps around it too. */
    void (*on_failure)(ScStep *step, ScFailure failure, const char *reason);
};

/* Replies to calls whose `data` is the step are dropped once it has ended. */
struct ScStep {
    ScLivePage *page;
    const void *argument;
    void *state; /* Zeroed at the start. */

    /* The visit's. */
    const ScStepKind *kind;
    ScVisit *visit;
    ScStep *outer;
    GArray *inner; /* ScStepOrder: those still to run. */
    ScStepFunc *resume;
};

/* Each of these three may free the step and the visit. */
void sc_step_done(ScStep *step);
void sc_step_fail(ScStep *step, ScFailure failure, const char *reason);
/* Runs `steps` (the list is copied), and then calls `resume`. */
void sc_step_run(ScStep *step, const ScStepOrder *steps, ScStepFunc *resume);

/* An ScReplyFunc that ends its step whatever the reply. The caller says why an error does not matter. */
void sc_step_done_on_reply(cJSON *result, const char *error, void *step);

/* Replaces any earlier request to be woken. */
void sc_step_wake_in(ScStep *step, gint64 delay_ms);

/* Sets the deadline for this step and those that follow. At first it is --timeout. */
void sc_step_allow(ScStep *step, int time_ms);

/* Calls `function` of inject/functions.js in the isolated world with `argument`, which it takes. */
void sc_step_call(ScStep *step, const char *function, cJSON *argument, ScReplyFunc on_value);

/* Such a call mostly fails because the document is being replaced. After too many, this fails the step. */
bool sc_step_tolerates_error(ScStep *step, const char *error);
