#include "crawler/frontier/addresses.h"

#include "browser/traffic/acting.h"
#include "model/identity.h"

struct ScAddresses {
    const ScScope *scope;
    ScRun *run;
    GHashTable *met; /* Sets of keys. */
    GHashTable *named;
};

ScAddresses *sc_addresses_new(const ScScope *scope, ScRun *run)
{
    ScAddresses addresses = {scope, run, g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                             g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    return g_memdup2(&addresses, sizeof addresses);
}

void sc_addresses_free(ScAddresses *addresses)
{
    g_hash_table_unref(addresses->met);
    g_hash_table_unref(addresses->named);
    g_free(addresses);
}

static bool has(GHashTable *keys, const ScUrl *url)
{
    g_autofree char *key = sc_url_key(url, true);
    return g_hash_table_contains(keys, key);
}

void sc_addresses_name(ScAddresses *addresses, const ScUrl *url)
{
    g_hash_table_add(addresses->named, sc_url_key(url, true));
}

bool sc_addresses_is_named(const ScAddresses *addresses, const ScUrl *url)
{
    return has(addresses->named, url);
}

bool sc_addresses_meet(ScAddresses *addresses, const ScUrl *url)
{
    return g_hash_table_add(addresses->met, sc_url_key(url, true));
}

void sc_addresses_ban(ScAddresses *addresses, const ScUrl *url)
{
    g_autofree char *href = sc_url_page_href(url);
    sc_traffic_ban(addresses->scope->traffic, url);
    sc_run_add_skipped(addresses->run, href, SC_SKIP_ACTS);
}

/* Another ban says more. */
static bool may_be_action(const ScAddresses *addresses, const ScUrl *url)
{
    return !sc_addresses_is_named(addresses, url) && sc_scope_ban(addresses->scope, url) == NULL;
}

bool sc_addresses_is_full(const ScAddresses *addresses)
{
    return g_hash_table_size(addresses->met) >= SC_MAX_KNOWN_URLS;
}

bool sc_addresses_meet_lead(ScAddresses *addresses, const ScUrl *url, bool by_press)
{
    bool has_credentials = sc_traffic_policy(addresses->scope->traffic)->has_credentials;
    bool is_new = sc_addresses_meet(addresses, url);
    if (is_new && (by_press ? sc_url_acts_after_press : sc_url_acts)(url, has_credentials) &&
        may_be_action(addresses, url))
        sc_addresses_ban(addresses, url);
    return is_new;
}

void sc_addresses_vet_link(ScAddresses *addresses, const ScSeenLink *link, const ScUrl *url)
{
    if (sc_addresses_is_full(addresses) || has(addresses->met, url) || !sc_link_acts(link) ||
        !may_be_action(addresses, url))
        return;
    sc_addresses_meet(addresses, url);
    sc_addresses_ban(addresses, url);
}
