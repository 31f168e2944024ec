/* Adds causes to the accepted ones, and marks a run's findings that are among them. */
#include "checks/triage/match.h"

#include "model/identity.h"
#include "model/pairing/generated.h"
#include "model/secrets/mask.h"
#include "model/text.h"

#define MAX_NAMED_ENTRIES 20
#define MAX_SUBJECT_CHARS 300

static ScAcceptance *entry_for(ScAccepted *accepted, const ScAcceptance *terms)
{
    SC_EACH_POINTER (ScAcceptance, entry, accepted->entries) {
        if (g_str_equal(entry->id, terms->id) && g_strcmp0(entry->reason, terms->reason) == 0 &&
            g_strcmp0(entry->until, terms->until) == 0 && g_strcmp0(entry->seen, terms->seen) == 0)
            return entry;
    }
    return sc_accepted_add(accepted, terms);
}

/* Takes the page out of the cause's entries, and adds what they had seen there to `*seen`. Returns the one
 * that had it, or else any of them, or NULL. */
static const ScAcceptance *remove_page(const ScAccepted *accepted, const char *id, const char *path,
                                       GList **seen)
{
    const ScAcceptance *earlier = NULL;
    SC_EACH_POINTER (ScAcceptance, entry, accepted->entries) {
        guint place = 0;
        if (!g_str_equal(entry->id, id))
            continue;
        bool has_page = g_ptr_array_find_with_equal_func(entry->pages, path, g_str_equal, &place);
        if (has_page)
            g_ptr_array_remove_index_fast(entry->pages, place);
        if (has_page && entry->seen != NULL && !sc_accepted_has_expired(accepted, entry))
            *seen = g_list_prepend(*seen, (gpointer)entry->seen);
        earlier = has_page || earlier == NULL ? entry : earlier;
    }
    return earlier;
}

static char *describe_subject(const ScPrivacy *privacy, const ScFinding *finding)
{
    const ScRule *rule = sc_rule_of(finding);
    bool is_named =
        *sc_rule_cause(rule, finding) != '\0' && sc_privacy_allows_finding(privacy, rule, finding);
    const char *subject = is_named ? finding->subject : rule->title;
    g_autofree char *masked = sc_mask_text(subject != NULL ? subject : "");
    g_autofree char *local = sc_without_origins(masked);
    return sc_text_clip(local, MAX_SUBJECT_CHARS);
}

static char *describe_page(const ScPrivacy *privacy, const char *url)
{
    const char *path = sc_url_text_local(url);
    g_autofree char *masked = sc_mask_text(path);
    return g_str_equal(masked, path) && sc_privacy_allows_address(privacy, url) ? g_strdup(path)
                                                                                : sc_private_path(path);
}

void sc_accept_cause(ScAccepted *accepted, const ScPrivacy *privacy, const GPtrArray *findings,
                     const char *reason, const char *until)
{
    const ScFinding *first = findings->pdata[0];
    g_autofree char *subject = describe_subject(privacy, first);
    for (guint i = 0; i < findings->len;) {
        const ScFinding *finding = findings->pdata[i];
        g_autoptr(GList) seen = NULL;
        for (; i < findings->len && ((const ScFinding *)findings->pdata[i])->page == finding->page; i++)
            seen = g_list_prepend(seen, (gpointer)((const ScFinding *)findings->pdata[i])->seen);
        g_autofree char *path = describe_page(privacy, finding->page);
        const ScAcceptance *earlier = remove_page(accepted, first->id, path, &seen);
        g_autofree char *all_seen = sc_seen_join(seen);
        ScAcceptance terms = {first->id,        first->rule,    subject,
                              .reason = reason, .until = until, .seen = all_seen};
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
    g_autoptr(ScUrl) written = sc_url_parse(url);
    g_autoptr(ScUrl) address = written != NULL ? sc_url_without_tracking(written) : NULL;
    g_autofree char *page = sc_url_text_key(address != NULL ? address->href : url, run->keep_query);
    return g_strconcat(id, page, NULL);
}

/* What became of an entry in a run. A later value overrides an earlier one. */
typedef enum {
    UNUSED,
    USED,
    OUTGROWN, /* Its cause is on its page, with more than it has seen. */
    EXPIRED,
} Outcome;

typedef struct {
    const ScAcceptance *entry;
    Outcome outcome;
} Use;

/* `by_place` has the Use of each entry that has not expired, by the key_of each of its pages. */
static void try_entries(ScRun *run, GHashTable *by_place, ScFinding *finding, const char *path)
{
    g_autofree char *key = key_of(run, finding->id, path);
    for (const GList *each = sc_index_find(by_place, key); each != NULL; each = each->next) {
        Use *use = each->data;
        if (sc_seen_covers(use->entry->seen, finding->seen, false)) {
            use->outcome = MAX(use->outcome, USED);
            finding->accepted = true;
            finding->reason = sc_run_intern(run, use->entry->reason);
        } else if (finding->state == SC_STATE_NEW) {
            use->outcome = OUTGROWN;
        }
    }
}

static void note_entries(ScRun *run, const GArray *uses, Outcome outcome, const char *advice)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    SC_EACH (const Use, use, uses) {
        const ScAcceptance *entry = use->entry;
        if (use->outcome == outcome)
            g_ptr_array_add(names, g_strdup_printf("%s (%s%s%s)", entry->id,
                                                   entry->rule != NULL ? entry->rule : "no rule",
                                                   outcome == EXPIRED ? ", until " : "",
                                                   outcome == EXPIRED ? entry->until : ""));
    }
    g_autofree char *list = sc_text_name_some(names, MAX_NAMED_ENTRIES);
    if (names->len > 0)
        sc_run_add_gap(run, "In %s, %s: %s.", run->accepted->path, advice, list);
}

static void mark_listed(ScRun *run)
{
    g_autoptr(GArray) uses = g_array_new(FALSE, FALSE, sizeof(Use));
    SC_EACH_POINTER (const ScAcceptance, entry, run->accepted->entries)
        g_array_append_val(uses,
                           ((Use){entry, sc_accepted_has_expired(run->accepted, entry) ? EXPIRED : UNUSED}));
    g_autoptr(GHashTable) by_place = sc_index_new();
    SC_EACH (Use, use, uses) {
        for (guint i = 0; i < use->entry->pages->len && use->outcome != EXPIRED; i++) {
            g_autofree char *key = key_of(run, use->entry->id, use->entry->pages->pdata[i]);
            sc_index_add(by_place, key, use);
        }
    }
    SC_EACH (ScFinding, finding, run->findings) {
        if (finding->state == SC_STATE_FIXED)
            continue;
        g_autofree char *private_path = sc_private_path(finding->page);
        try_entries(run, by_place, finding, sc_url_text_local(finding->page));
        try_entries(run, by_place, finding, private_path);
    }
    note_entries(run, uses, OUTGROWN,
                 "these were accepted for other elements, another width or outcome, or a smaller size");
    note_entries(run, uses, EXPIRED, "these have expired and no longer count");
    /* The other shards' pages may have them. */
    if (run->shard.count == 0)
        note_entries(run, uses, UNUSED, "these matched nothing, so remove those that are settled");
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
