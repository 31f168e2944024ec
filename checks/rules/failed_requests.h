/* Reads a page's failed requests, so that each is blamed once. */
#pragma once

#include "checks/pending.h"

/* What went wrong with it, such as "returned 404", or NULL if nothing did. */
char *sc_resource_fault(const ScFacts *facts, const ScResource *resource);

/* Whether it went to the site's hosts, or to production's: both sites must blame it by the same rule. */
bool sc_resource_is_ours(const ScCheck *check, const ScResource *resource);

/* Whether a failure is no finding of a resource rule: we blocked it, or another rule reports it. */
bool sc_resource_is_excused(const ScCheck *check, const ScResource *resource);

/* Whether this console entry only repeats that a request failed. */
bool sc_log_entry_echoes_request(const ScFacts *facts, const ScLogEntry *entry);

/* The running rule fires if the file that `element` names turns out to be broken, and is not excused. */
void sc_check_await_file(const ScCheck *check, const ScElement *element, ScProbeKind kind, const char *noun);

/* Whether it is a fetch that got a 4xx, which apps often expect. */
bool sc_resource_is_rejected(const ScResource *resource);

/* The clues (checks/roots/clues.h) of a request that failed. */
char *sc_resource_clues(const ScCheck *check, const ScResource *resource);
