/* What the rules of the pass press ask about an attempt and its control. */
#pragma once

#include "checks/check.h"
#include "checks/look/look.h"

/* For SC_EXPLAINED_BY: why an action may fall short. Without its script or its styles, every control of a
 * page may be dead. */
// clang-format off
#define SC_BROKEN_CONTROL \
    {"resource/broken", .relation = SC_SAME_LOAD}, {.rule = "compare/unstyled"}, \
    {"press/failed", .relation = SC_SAME_SUBJECT}, SC_BROKEN_ELEMENT(SC_SAME_ELEMENT)
// clang-format on

/* How the attempt broke its page, as in "threw TypeError: x is not a function"; or NULL if it did no harm.
 * `thrown` is set to the exception, or to NULL. */
char *sc_attempt_failure(const ScAuditSettings *settings, const ScFacts *loaded, const ScAttempt *attempt,
                         const ScLogEntry **thrown);

/* Which part of the result of `theirs`, the reference's attempt, is missing from `ours`, in words that follow
 * the action's: "no longer filters the list". NULL if none is. Each function of this type looks at one part;
 * loss.c lists them. It also tells the explorer what to confirm, so the attempts need not be careful. */
typedef char *ScLossFunc(const ScAttempt *ours, const ScAttempt *theirs);

/* The first loss that any of them finds. */
ScLossFunc sc_result_loss;
ScLossFunc sc_search_loss, sc_list_loss;

/* For an attempt that is judged by its aim. */
ScLossFunc sc_aim_loss;

/* The const ScTabStop * that `ours` passed over, and `theirs` reached. */
GPtrArray *sc_lost_stops(const ScAttempt *ours, const ScAttempt *theirs);
void sc_check_keyboard(const ScCheck *check);

/* Whether another attempt's finding tells what went wrong with this one, as when a dialog closes in no way.
 */
bool sc_attempt_repeats_a_fault(const ScCheck *check, const ScAttempt *attempt);

/* Of a form that was filled in, and of pressing the button of an empty one. */
ScLossFunc sc_submit_loss, sc_refusal_loss;

/* The field of the other site's form that has its name, or else its label. Or NULL. */
const ScFormField *sc_form_field_peer(const ScFormField *field, const ScFormResult *other);
const char *sc_form_field_title(const ScFormField *field);

/* A form's field that arrives blank, although the form shows the record that has it filled on
 * the reference. Or NULL. */
const ScFormField *sc_blanked_field(const ScAttempt *ours, const ScAttempt *theirs);
/* Emits those, for compare/data-lost. */
void sc_check_blanked_fields(const ScCheck *check);

/* How a held write differs from the reference's: "sends POST /api without the field ...". Or NULL. */
char *sc_request_change(const ScAttempt *ours, const ScAttempt *theirs);

bool sc_asked_is_write(const ScAsked *request);
/* The first of that name, or NULL. */
const ScTag *sc_asked_field(const ScAsked *request, const char *name);
/* Whether they have one method and route, with the ids of records and builds set aside. */
bool sc_asked_alike(const ScAsked *one, const ScAsked *other);
/* Whether a request's field may hold more than its value shows. */
bool sc_field_is_unread(const ScTag *field);

/* Whether `ours` led to a further step that the reference does not have, such as a confirmation. Its result
 * may be behind that. */
bool sc_attempt_takes_a_detour(const ScAttempt *ours, const ScAttempt *theirs);

/* Whether the two lists of texts have the same items. */
bool sc_items_are_reordered(const GPtrArray *one, const GPtrArray *other);

/* How the result differs although both pages showed the same before: "shows other numbers". Or NULL. */
char *sc_result_change(const ScAttempt *ours, const ScAttempt *theirs);

/* Whether a rule might report the two attempts, were they careful. */
bool sc_results_differ(const ScAttempt *ours, const ScAttempt *theirs);

/* The reference's attempt beside `ours`, if both are careful. Or NULL. */
const ScAttempt *sc_careful_peer(const ScCheck *check, const ScAttempt *ours);

/* The evidence for a finding about the two, but for its detail. */
ScFinding sc_attempt_evidence(const ScCheck *check, const ScAttempt *ours, const ScAttempt *theirs);

/* Whether it is named like a control that leads to more of a list. */
bool sc_control_is_pager(const ScControl *control);

/* Whether `control` needs records that only the reference has, as a list's "Next" does. */
bool sc_control_lacks_records(const ScCheck *check, const ScControl *control);

/* The clues (checks/roots/clues.h) of an action that falls short of the reference's, as `fault` says. */
char *sc_attempt_clues(const ScCheck *check, const ScAttempt *ours, const ScAttempt *theirs,
                       const char *fault);
