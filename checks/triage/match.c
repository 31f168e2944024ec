#include "checks/triage/match.h"

#include "model/identity.h"
#include "model/pairing/generated.h"

typedef struct {
    const ScRun *run;
    GHashTable *pages; /* By the run's string for their URL. */
    bool *is_matched;  /* For each finding. */
} Side;

struct ScMatch {
    Side now, old;
    GHashTable *old_pages; /* By path. */
    GHashTable *seen;      /* An index of what a baseline has seen, by seen_key. */
    /* Caches for sc_match_page and sc_keyed_subject, since most are asked for many times. */
    GHashTable *paths, *subjects[2];
};

GHashTable *sc_index_new(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_queue_free);
}

void sc_index_add(GHashTable *index, const char *key, const void *item)
{
    if (!g_hash_table_contains(index, key))
        g_hash_table_insert(index, g_strdup(key), g_queue_new());
    g_queue_push_tail(g_hash_table_lookup(index, key), (gpointer)item);
}

const GList *sc_index_find(GHashTable *index, const char *key)
{
    const GQueue *items = g_hash_table_lookup(index, key);
    return items != NULL ? items->head : NULL;
}

char *sc_page_name(const ScRun *run, const char *url)
{
    g_autofree char *key = sc_url_text_key(url, run->keep_query);
    return g_strdup(sc_url_text_local(key));
}

const char *sc_match_page(const ScMatch *match, const char *url)
{
    if (!g_hash_table_contains(match->paths, url))
        g_hash_table_insert(match->paths, (gpointer)url, sc_page_name(match->now.run, url));
    return g_hash_table_lookup(match->paths, url);
}

static char *seen_key(const ScMatch *match, const ScFinding *finding)
{
    return g_strconcat(sc_match_page(match, finding->page), "\n", finding->id, NULL);
}

const char *sc_keyed_subject(const ScKeyed *keyed, bool across_builds)
{
    GHashTable *answers = keyed->match->subjects[across_builds];
    const char *subject = keyed->finding->subject;
    if (!g_hash_table_contains(answers, subject))
        g_hash_table_insert(answers, (gpointer)subject,
                            across_builds ? sc_stable_subject(subject) : sc_without_origins(subject));
    return g_hash_table_lookup(answers, subject);
}

/* A baseline's finding does not excuse a worse one: another status, a larger size, or the loss of other
 * elements. A template's fault stays old on one more element, as it does against a reference. */
static bool is_worse(const ScMatch *match, const ScFinding *finding)
{
    if (g_hash_table_size(match->seen) == 0)
        return false;
    g_autofree char *key = seen_key(match, finding);
    g_autofree char *seen = sc_seen_join(sc_index_find(match->seen, key));
    bool is_of_template = finding->cause != NULL && sc_rule_of(finding)->pair == NULL;
    return !sc_seen_covers(seen, finding->seen, is_of_template);
}

static GPtrArray *keys_of(ScMatch *match, const ScMatchWay *way, const Side *side, guint index)
{
    const ScFinding *finding = &g_array_index(side->run->findings, ScFinding, index);
    ScKeyed keyed = {.match = match,
                     .run = match->now.run,
                     .finding = finding,
                     .rule = sc_rule_of(finding),
                     .is_old = side == &match->old,
                     .page = g_hash_table_lookup(side->pages, finding->page),
                     .old_page = sc_page_at(match->old_pages, finding->page),
                     .data = way->data,
                     .keys = g_ptr_array_new_with_free_func(g_free)};
    way->add_keys(&keyed);
    return keyed.keys;
}

/* Adds the `is_matched` flags of the side's old faults to `index`. */
static void index_side(ScMatch *match, const ScMatchWay *way, const Side *side, GHashTable *index)
{
    for (guint i = 0; i < side->run->findings->len; i++) {
        ScState state = g_array_index(side->run->findings, ScFinding, i).state;
        bool is_old = side == &match->old ? state != SC_STATE_FIXED : state == SC_STATE_EXISTING;
        if (!is_old || (way->count == SC_MATCH_ONE && side->is_matched[i]))
            continue;
        g_autoptr(GPtrArray) keys = keys_of(match, way, side, i);
        for (guint n = 0; n < keys->len; n++)
            sc_index_add(index, keys->pdata[n], &side->is_matched[i]);
    }
}

/* If the index has all of `keys`, flags `count` of the old findings with the last. */
static bool take(GHashTable *index, const GPtrArray *keys, ScMatchCount count)
{
    GQueue *old = NULL;
    for (guint i = 0; i < keys->len && (i == 0 || old != NULL); i++)
        old = g_hash_table_lookup(index, keys->pdata[i]);
    if (old == NULL || (count == SC_MATCH_ONE && old->length == 0))
        return false;
    for (guint left = count == SC_MATCH_ALL ? old->length : count == SC_MATCH_ONE; left > 0; left--)
        *(bool *)g_queue_pop_head(old) = true;
    return true;
}

static void match_by(ScMatch *match, ScMatchWay way)
{
    g_autoptr(GHashTable) index = sc_index_new();
    index_side(match, &way, &match->old, index);
    if (way.learns_from_existing)
        index_side(match, &way, &match->now, index);
    for (guint i = 0; way.old_keys != NULL && i < way.old_keys->len; i++)
        sc_index_add(index, way.old_keys->pdata[i], NULL);
    for (guint i = 0; i < match->now.run->findings->len && g_hash_table_size(index) > 0; i++) {
        ScFinding *finding = &g_array_index(match->now.run->findings, ScFinding, i);
        /* One that another old run has added as fixed is matched one for one, so it is not added twice. */
        if (way.count == SC_MATCH_ONE ? match->now.is_matched[i] : finding->state == SC_STATE_FIXED)
            continue;
        g_autoptr(GPtrArray) keys = keys_of(match, &way, &match->now, i);
        if (!take(index, keys, way.count))
            continue;
        match->now.is_matched[i] = true;
        if (finding->state != SC_STATE_FIXED && !is_worse(match, finding))
            finding->state = SC_STATE_EXISTING;
    }
}

static GHashTable *cache_new(void)
{
    return g_hash_table_new_full(NULL, NULL, NULL, g_free);
}

void sc_match(ScRun *run, const ScRun *old, const ScMatchWay *ways, size_t count, GPtrArray *gone)
{
    g_autofree bool *is_matched = g_new0(bool, run->findings->len + old->findings->len + 1);
    ScMatch match = {{run, sc_pages_by_url(run), is_matched},
                     {old, sc_pages_by_url(old), is_matched + run->findings->len},
                     sc_pages_by_path(old),
                     sc_index_new(),
                     cache_new(),
                     {cache_new(), cache_new()}};
    if (old != run->reference) {
        sc_findings_identify(run);
        SC_EACH (const ScFinding, finding, old->findings) {
            g_autofree char *key = seen_key(&match, finding);
            if (finding->seen != NULL && finding->state != SC_STATE_FIXED)
                sc_index_add(match.seen, key, finding->seen);
        }
    }
    for (size_t i = 0; i < count; i++)
        match_by(&match, ways[i]);
    for (guint i = 0; gone != NULL && i < old->findings->len; i++) {
        ScFinding *finding = &g_array_index(old->findings, ScFinding, i);
        if (!match.old.is_matched[i] && finding->state != SC_STATE_FIXED)
            g_ptr_array_add(gone, finding);
    }
    GHashTable *tables[] = {match.now.pages, match.old.pages,   match.old_pages,  match.seen,
                            match.paths,     match.subjects[0], match.subjects[1]};
    for (size_t i = 0; i < G_N_ELEMENTS(tables); i++)
        g_hash_table_unref(tables[i]);
}
