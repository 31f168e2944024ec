/* The addresses that a crawl has met, each with its query, and which of them act. */
#pragma once

#include "browser/traffic/scope.h"

#define SC_MAX_KNOWN_URLS 200000

typedef struct ScAddresses ScAddresses;

/* Borrows both. What acts is listed in `run` as skipped. */
ScAddresses *sc_addresses_new(const ScScope *scope, ScRun *run);
void sc_addresses_free(ScAddresses *addresses);

/* The user or a sitemap names it, so it is a page whatever it looks like. */
void sc_addresses_name(ScAddresses *addresses, const ScUrl *url);
bool sc_addresses_is_named(const ScAddresses *addresses, const ScUrl *url);

/* Then no further lead may be met, since it could not be remembered that it acts. */
bool sc_addresses_is_full(const ScAddresses *addresses);

/* Returns whether it is met for the first time. */
bool sc_addresses_meet(ScAddresses *addresses, const ScUrl *url);

/* The same for one that a link, or else a press, leads to. If its looks say that it acts, it is banned. */
bool sc_addresses_meet_lead(ScAddresses *addresses, const ScUrl *url, bool by_press);

/* Bans `url`, the address of `link` on the checked site, if it is new and the link's text or question acts.
 */
void sc_addresses_vet_link(ScAddresses *addresses, const ScSeenLink *link, const ScUrl *url);

void sc_addresses_ban(ScAddresses *addresses, const ScUrl *url);
