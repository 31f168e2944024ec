/* A server may choose at random what it shows, so a difference between live sites blocks only once several
 * loads of each agree on it. This keeps a run's verdicts, one for each cause. */
#pragma once

#include "model/run.h"

#define SC_AGREEING_LOADS 5

typedef struct ScAgreement ScAgreement;

/* `run` is borrowed, and says what blocks. */
ScAgreement *sc_agreement_new(const ScRun *run);
void sc_agreement_free(ScAgreement *agreement);

/* Those findings (const ScFinding *) of a pair that would block, and whose cause has no verdict yet. */
GPtrArray *sc_agreement_undecided(const ScAgreement *agreement, const ScRun *found);

/* `other` is what two other loads of the page showed. Each undecided cause that it lacks comes and goes. */
void sc_agreement_hear(ScAgreement *agreement, const ScRun *found, const ScRun *other);

/* Decides that the remaining causes are on every load. */
void sc_agreement_confirm(ScAgreement *agreement, const ScRun *found);

/* Whether these are findings of one cause. */
bool sc_findings_share_cause(const ScFinding *a, const ScFinding *b);

/* Turns the findings whose cause comes and goes into notes. */
void sc_agreement_apply(const ScAgreement *agreement, ScRun *found);
