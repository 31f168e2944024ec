/* Pending checks: findings that wait for a probe's answer. */
#pragma once

#include "checks/check.h"
#include "model/http/probe.h"

typedef struct ScPending ScPending;

typedef struct {
    ScProbeKind kind;
    const char *noun;       /* What a message calls it, such as "Image". */
    const ScUrl *url;       /* The finding's subject. */
    const ScUrl *first_try; /* Asked before `url`, or NULL. */
    bool first_try_only;
    const char *selector;
} ScPendingCheck;

/* `other`, if not NULL, gets the probes of links to other hosts. */
ScPending *sc_pending_new(const ScAuditSettings *settings, ScRun *run, ScPending *other);
void sc_pending_free(ScPending *pending);
const GPtrArray *sc_pending_probes(const ScPending *pending);

/* The running rule fires on this page if the URL turns out to be broken. */
void sc_check_await(const ScCheck *check, const ScPendingCheck *wanted);

/* Likewise for a link to another host. */
void sc_check_await_external(const ScCheck *check, const char *noun, const ScUrl *url, const char *selector);

/* link/broken fires on each page that has this link, if it is. */
void sc_check_await_link(const ScCheck *check, const ScSeenLink *seen);

/* See sc_audit_await_left_out. */
void sc_pending_await_left_out(ScPending *pending, const GArray *skipped);

void sc_pending_conclude(ScPending *pending);

/* The same address on the checked site, if `url` names the production origin. Else NULL. */
ScUrl *sc_check_url_on_site(const ScCheck *check, const ScUrl *url);
