#include "checks/triage/accept.h"

#include "checks/registry.h"
#include "checks/stable_names.h"
#include "model/each.h"
#include "model/identity.h"
#include "model/text.h"

#define MAX_NAMED_ENTRIES 20
#define MAX_SUBJECT_CHARS 300

static ScAcceptance *entry_for(ScAccepted *accepted, const ScAcceptance *terms)
{
    for (guint i = 0; i < accepted->entries->len; i++) {
        ScAcceptance *entry = accepted->entries->pdata[i];
        if (g_str_equal(entry->id, terms->id) && g_strcmp0(entry->reason, terms->reason) == 0 &&
            g_strcmp0(entry->until, terms->until) == 0)
            return entry;
    }
    return sc_accepted_add(accepted, terms);
}

/* Takes the page out of the cause's entries. Returns the one that had it, or else any of them, or NULL. */
static const ScAcceptance *withdraw(const ScAccepted *accepted, const char *id, const char *path)
{
    const ScAcceptance *earlier = NULL;
    for (guint i = 0; i < accepted->entries->len; i++) {
        ScAcceptance *entry = accepted->entries->pdata[i];
        guint place = 0;
        if (!g_str_equal(entry->id, id))
            continue;
        bool has_page = g_ptr_array_find_with_equal_func(entry->pages, path, g_str_equal, &place);
        if (has_page)
            g_ptr_array_remove_index_fast(entry->pages, place);
        earlier = has_page || earlier == NULL ? entry : earlier;
    }
    return earlier;
}

static char *describe_subject(const ScFinding *finding)
{
    g_autoptr(ScStableNames) stable = sc_stable_names_new();
    const ScRule *rule = sc_rule_of(finding);
    const char *subject = *sc_rule_cause(rule, finding) != '\0' ? finding->subject : rule->title;
    g_autofree char *local = sc_without_origins(stable, subject != NULL ? subject : "");
    return sc_text_clip(local, MAX_SUBJECT_CHARS);
}

void sc_accept_cause(ScAccepted *accepted, const GPtrArray *findings, const char *reason, const char *until)
{
    const ScFinding *first = findings->pdata[0];
    g_autofree char *subject = describe_subject(first);
    for (guint i = 0; i < findings->len; i++) {
        const char *path = sc_url_text_local(((const ScFinding *)findings->pdata[i])->page);
        const ScAcceptance *earlier = withdraw(accepted, first->id, path);
        ScAcceptance terms = {first->id, first->rule, subject, NULL, reason, until};
        if (earlier != NULL && reason == NULL)
            terms.reason = earlier->reason;
        if (earlier != NULL && until == NULL && !sc_accepted_has_expired(accepted, earlier))
            terms.until = earlier->until;
        sc_accepted_add_page(accepted, entry_for(accepted, &terms), path);
    }
}

static char *key_of(const ScRun *run, const char *id, const char *path)
{
    g_autofree char *url = g_strconcat("http://site", path, NULL);
    g_autofree char *page = sc_url_text_key(url, run->keep_query);
    return g_strconcat(id, page, NULL);
}

/* A cause on a page, to its entry. One that still counts wins over one that has expired. */
static GHashTable *index_entries(const ScRun *run)
{
    GHashTable *entries = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < run->accepted->entries->len; i++) {
        ScAcceptance *entry = run->accepted->entries->pdata[i];
        for (guint page = 0; page < entry->pages->len; page++) {
            g_autofree char *key = key_of(run, entry->id, entry->pages->pdata[page]);
            if (!g_hash_table_contains(entries, key) || !sc_accepted_has_expired(run->accepted, entry))
                g_hash_table_insert(entries, g_steal_pointer(&key), entry);
        }
    }
    return entries;
}

static void note_entries(ScRun *run, GHashTable *matched, bool expired, const char *advice)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < run->accepted->entries->len; i++) {
        const ScAcceptance *entry = run->accepted->entries->pdata[i];
        if (sc_accepted_has_expired(run->accepted, entry) == expired &&
            !g_hash_table_contains(matched, entry))
            g_ptr_array_add(names, g_strdup_printf("%s (%s%s%s)", entry->id,
                                                   entry->rule != NULL ? entry->rule : "no rule",
                                                   expired ? ", until " : "", expired ? entry->until : ""));
    }
    g_autofree char *list = sc_text_name_some(names, MAX_NAMED_ENTRIES);
    if (names->len > 0)
        sc_run_add_gap(run, "In %s, %s: %s.", run->accepted->path, advice, list);
}

static void mark_listed(ScRun *run)
{
    g_autoptr(GHashTable) entries = index_entries(run);
    g_autoptr(GHashTable) matched = g_hash_table_new(NULL, NULL);
    SC_EACH (ScFinding, finding, run->findings) {
        g_autofree char *key = key_of(run, finding->id, sc_url_text_local(finding->page));
        ScAcceptance *entry = g_hash_table_lookup(entries, key);
        if (entry == NULL || finding->state == SC_STATE_FIXED ||
            sc_accepted_has_expired(run->accepted, entry))
            continue;
        g_hash_table_add(matched, entry);
        finding->accepted = true;
        finding->reason = sc_run_intern(run, entry->reason);
    }
    note_entries(run, matched, true, "these have expired and no longer count");
    /* The other shards' pages may have them. */
    if (run->shard.count == 0)
        note_entries(run, matched, false, "these matched nothing, so remove those that are settled");
}

void sc_accept_apply(ScRun *run)
{
    if (run->accepted != NULL && run->accepted->entries->len > 0)
        mark_listed(run);
    SC_EACH (ScFinding, finding, run->findings) {
        finding->accepted &= finding->state != SC_STATE_FIXED;
        if (finding->accepted)
            finding->state = SC_STATE_IGNORED;
        else
            finding->reason = NULL;
    }
}
