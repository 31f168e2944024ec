/* Applies the page rules to one site's pages, and keeps what can only be judged once probes are answered. */
#pragma once

#include "checks/condition.h"
#include "model/facts.h"
#include "model/http/probe.h"
#include "model/run.h"

typedef struct ScAudit ScAudit;

/* `other`, if not NULL, is the other site's. Both sites' external links are then among its probes. */
ScAudit *sc_audit_new(const ScAuditSettings *settings, ScRun *run, ScAudit *other);
void sc_audit_free(ScAudit *audit);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScAudit, sc_audit_free)

/* Adds the page and its findings, as it loaded and in its later states, to the run. */
ScPage *sc_audit_page(ScAudit *audit, const ScFacts *facts, bool is_start);

/* Adds the findings of a state that a journey reached, or ended in, to its page: the run's, or else a new
 * one. NULL if the state is not on the site. */
ScPage *sc_audit_journey_state(ScAudit *audit, ScFacts *state, bool is_last);

/* ScProbe *: what the pages so far want checked. The list only grows. */
const GPtrArray *sc_audit_probes(const ScAudit *audit);

/* Adds the findings that rest on the answered probes. */
void sc_audit_conclude(ScAudit *audit);
