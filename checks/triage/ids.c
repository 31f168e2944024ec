#include "checks/triage/ids.h"

#include "checks/registry.h"
#include "checks/triage/seen.h"
#include "model/each.h"
#include "model/pairing/generated.h"
#include "model/url.h"

#include <string.h>

#define ID_DIGITS 12

/* Users commit ids, so what goes into one is as permanent as a rule's name. */
static const char *id_of(ScRun *run, const ScRule *rule, const char *rule_id, const char *host,
                         const char *stable_subject)
{
    g_autoptr(GString) cause = g_string_new(rule_id);
    g_string_append_printf(cause, "\n%s", host);
    for (const char *at = stable_subject; *at != '\0'; at++) {
        if (!rule->subject_is_message || strchr("0123456789.,", *at) == NULL)
            g_string_append_c(cause, *at);
    }
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, cause->str, -1);
    digest[ID_DIGITS] = '\0';
    return sc_run_intern_verbatim(run, digest);
}

static bool has_host(const char *href, const char *host)
{
    g_autoptr(ScUrl) url = sc_url_parse(href);
    return url != NULL && g_str_equal(sc_host_without_www(url->host), sc_host_without_www(host));
}

/* Links to other sites are often to their home pages, which only the host tells apart. */
static char *linked_host(const ScRun *run, const ScFinding *finding, const char *subject)
{
    bool may_leave =
        g_str_equal(finding->rule, "link/external-broken") || g_str_equal(finding->rule, "link/unverified");
    g_autoptr(ScUrl) url = may_leave ? sc_url_parse(subject) : NULL;
    bool leaves =
        url != NULL && !has_host(finding->page, url->host) && !has_host(run->compare_url, url->host);
    return g_strdup(leaves ? url->host : "");
}

void sc_findings_identify(ScRun *run)
{
    sc_seen_record(run);
    g_autoptr(GHashTable) spelled = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    SC_EACH (ScFinding, finding, run->findings) {
        if (finding->id != NULL)
            continue;
        const ScRule *rule = sc_rule_of(finding);
        const char *subject = sc_rule_cause(rule, finding);
        if (!g_hash_table_contains(spelled, subject))
            g_hash_table_insert(spelled, (gpointer)subject, sc_stable_subject(subject));
        g_autofree char *host = linked_host(run, finding, subject);
        finding->id = id_of(run, rule, finding->rule, host, g_hash_table_lookup(spelled, subject));
    }
    if (run->reference != NULL)
        sc_findings_identify(run->reference);
}
