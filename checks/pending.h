/* Findings that wait for a probe's answer. */
#pragma once

#include "checks/rule.h"

typedef struct ScClaims ScClaims;

typedef struct {
    ScProbeKind kind;
    const char *noun;       /* What a message calls it, such as "Image". */
    const ScUrl *url;       /* The finding's subject. */
    const ScUrl *first_try; /* Asked before `url`, or NULL. */
    bool first_try_only;
    const char *selector;
} ScClaim;

ScClaims *sc_claims_new(const ScAuditSettings *settings, ScRun *run);
void sc_claims_free(ScClaims *claims);
const GPtrArray *sc_claims_probes(const ScClaims *claims);

/* The running rule fires on this page if the URL turns out to be broken. */
void sc_check_claim(const ScCheck *check, const ScClaim *claim);

/* link/broken fires on each page that has this link, if it is. */
void sc_check_claim_link(const ScCheck *check, const ScUrl *url);

void sc_claims_conclude(ScClaims *claims);

/* The same address on the checked site, if `url` names the production origin. Else NULL. */
ScUrl *sc_check_local_twin(const ScCheck *check, const ScUrl *url);

ScClaims *sc_audit_claims(const ScAudit *audit);
