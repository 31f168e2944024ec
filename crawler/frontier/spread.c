#include "crawler/frontier/spread.h"

#include "model/identity.h"

#include <string.h>

/* In one section. A site that keeps all its articles at the top has no more kinds than another. */
#define MAX_NAMED_KINDS 20
#define MIN_SLUG_WORDS 3

typedef struct {
    unsigned taken;
    unsigned named_kinds; /* For a section. */
} Tally;

/* The candidates of one kind and rank in one folder. Turns go by the tallies, the first weighing most. */
enum {
    KIND,
    SECTION,
    FOLDER,
    TALLY_COUNT
};

typedef struct {
    Tally *tallies[TALLY_COUNT];
    GSequence *candidates; /* ScCandidatePage * */
} Bucket;

struct ScSpread {
    unsigned prefix_segments;
    bool keep_query;
    GHashTable *tallies[TALLY_COUNT]; /* By name. */
    GHashTable *buckets;              /* By kind and folder; none is empty. */
};

void sc_candidate_page_free(ScCandidatePage *candidate)
{
    sc_url_free(candidate->url);
    g_free(candidate);
}

static void free_bucket(gpointer bucket)
{
    g_sequence_free(((Bucket *)bucket)->candidates);
    g_free(bucket);
}

/* Without the empty ones, and those that only stand for their folder. */
static GPtrArray *segments_of(const char *path)
{
    g_auto(GStrv) words = g_strsplit_set(path, "/?#!", -1);
    GPtrArray *segments = g_ptr_array_new_with_free_func(g_free);
    for (char **word = words; *word != NULL; word++) {
        if (**word != '\0' && !g_str_equal(*word, "index.html"))
            g_ptr_array_add(segments, g_strdup(*word));
    }
    return segments;
}

ScSpread *sc_spread_new(const char *prefix, bool keep_query)
{
    g_autoptr(GPtrArray) segments = segments_of(prefix);
    ScSpread spread = {.prefix_segments = segments->len,
                       .keep_query = keep_query,
                       .buckets = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_bucket)};
    for (int i = 0; i < TALLY_COUNT; i++)
        spread.tallies[i] = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    return g_memdup2(&spread, sizeof spread);
}

void sc_spread_free(ScSpread *spread)
{
    g_ptr_array_unref(sc_spread_take_all(spread));
    g_hash_table_unref(spread->buckets);
    for (int i = 0; i < TALLY_COUNT; i++)
        g_hash_table_unref(spread->tallies[i]);
    g_free(spread);
}

static Tally *tally_of(const ScSpread *spread, int which, const char *name)
{
    if (!g_hash_table_contains(spread->tallies[which], name))
        g_hash_table_insert(spread->tallies[which], g_strdup(name), g_new0(Tally, 1));
    return g_hash_table_lookup(spread->tallies[which], name);
}

/* de or pt-br. Translations are the same kinds of page, in folders of their own. */
static bool is_language(const char *segment)
{
    return strspn(segment, G_CSET_a_2_z) == 2 &&
           (segment[2] == '\0' || (segment[2] == '-' && strlen(segment) == 5));
}

static bool is_slug(const char *segment)
{
    unsigned words = 1;
    for (const char *at = segment; *at != '\0'; at++)
        words += *at == '-' || *at == '_';
    return words >= MIN_SLUG_WORDS;
}

/* The section, with a star for each name below it. The last name counts at the top (/about) and below a
 * record (/orders/:id/invoice), where names are a programmer's. */
static char *kind_of(const ScSpread *spread, char *const *segments, unsigned count, const char *group,
                     Tally *section)
{
    GString *kind = g_string_new(group);
    bool has_own_name = count == 1;
    for (unsigned i = 0; i + 1 < count; i++) {
        bool is_id = g_str_equal(segments[i], SC_ID_SEGMENT);
        has_own_name |= is_id;
        g_string_append_printf(kind, "/%s", i == 0 || is_id ? segments[i] : "*");
    }
    const char *last = count > 0 ? segments[count - 1] : "";
    g_autofree char *named = g_strconcat(kind->str, "/", last, NULL);
    bool is_known = g_hash_table_contains(spread->tallies[KIND], named);
    bool is_named = g_str_equal(last, SC_ID_SEGMENT) ||
                    (has_own_name && !is_slug(last) && (is_known || section->named_kinds < MAX_NAMED_KINDS));
    section->named_kinds += is_named && !is_known;
    g_string_append_printf(kind, "/%s", is_named ? last : "*");
    return g_string_free(kind, FALSE);
}

/* Not by the order of links, which a page may shuffle. */
static int by_depth_and_url(gconstpointer first, gconstpointer second, G_GNUC_UNUSED gpointer data)
{
    const ScCandidatePage *a = first;
    const ScCandidatePage *b = second;
    return a->depth != b->depth ? (a->depth > b->depth) - (a->depth < b->depth)
                                : strcmp(a->url->href, b->url->href);
}

/* Also gives the tally of its section. */
static char *classify(ScSpread *spread, const ScUrl *url, const GPtrArray *segments, bool only_on_reference,
                      Tally **section)
{
    unsigned first = MIN(spread->prefix_segments, segments->len);
    first += first + 1 < segments->len && is_language(segments->pdata[first]);
    unsigned count = segments->len - first;
    *section = tally_of(spread, SECTION, count > 1 ? segments->pdata[first] : "");
    /* The pages that differ only in their query are one kind, beside the page without one. */
    g_autofree char *group = g_strconcat(only_on_reference ? "reference" : "",
                                         spread->keep_query && url->query != NULL ? "?" : "", NULL);
    char *kind = kind_of(spread, count > 0 ? (char **)segments->pdata + first : NULL, count, group, *section);
    tally_of(spread, KIND, kind);
    return kind;
}

char *sc_spread_kind_of(ScSpread *spread, const ScUrl *url)
{
    g_autofree char *route = sc_url_pattern(url, false);
    g_autoptr(GPtrArray) segments = segments_of(route);
    Tally *section = NULL;
    return classify(spread, url, segments, false, &section);
}

void sc_spread_add(ScSpread *spread, ScCandidatePage *candidate)
{
    const ScUrl *url = candidate->url;
    g_autofree char *route = sc_url_pattern(url, false);
    g_autoptr(GPtrArray) segments = segments_of(route);
    Tally *section = NULL;
    g_autofree char *kind = classify(spread, url, segments, candidate->only_on_reference, &section);
    g_autoptr(GString) folder = g_string_new(kind);
    for (guint i = 0; i + 1 < segments->len; i++)
        g_string_append_printf(folder, " %s", (const char *)segments->pdata[i]);
    g_string_append_printf(folder, " %u", candidate->rank);
    if (!g_hash_table_contains(spread->buckets, folder->str)) {
        Bucket bucket = {{tally_of(spread, KIND, kind), section, tally_of(spread, FOLDER, folder->str)},
                         g_sequence_new(NULL)};
        g_hash_table_insert(spread->buckets, g_strdup(folder->str), g_memdup2(&bucket, sizeof bucket));
    }
    const Bucket *bucket = g_hash_table_lookup(spread->buckets, folder->str);
    g_sequence_insert_sorted(bucket->candidates, candidate, by_depth_and_url, NULL);
}

static ScCandidatePage *head_of(const Bucket *bucket)
{
    return g_sequence_get(g_sequence_get_begin_iter(bucket->candidates));
}

static bool goes_before(const Bucket *a, const Bucket *b)
{
    if (head_of(a)->rank != head_of(b)->rank)
        return head_of(a)->rank < head_of(b)->rank;
    for (int i = 0; i < TALLY_COUNT; i++) {
        if (a->tallies[i]->taken != b->tallies[i]->taken)
            return a->tallies[i]->taken < b->tallies[i]->taken;
    }
    return by_depth_and_url(head_of(a), head_of(b), NULL) < 0;
}

ScCandidatePage *sc_spread_take(ScSpread *spread, unsigned max_taken)
{
    const Bucket *best = NULL;
    gpointer best_name = NULL;
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, spread->buckets);
    for (gpointer name, bucket; g_hash_table_iter_next(&iterator, &name, &bucket);) {
        if (best == NULL || goes_before(bucket, best)) {
            best = bucket;
            best_name = name;
        }
    }
    if (best == NULL || best->tallies[KIND]->taken >= max_taken)
        return NULL;
    ScCandidatePage *candidate = head_of(best);
    candidate->is_first = best->tallies[KIND]->taken == 0;
    for (int i = 0; i < TALLY_COUNT; i++)
        best->tallies[i]->taken++;
    g_sequence_remove(g_sequence_get_begin_iter(best->candidates));
    if (g_sequence_is_empty(best->candidates))
        g_hash_table_remove(spread->buckets, best_name);
    return candidate;
}

static void add_to_list(gpointer candidate, gpointer list)
{
    g_ptr_array_add(list, candidate);
}

static gboolean empty_into(G_GNUC_UNUSED gpointer name, gpointer bucket, gpointer list)
{
    g_sequence_foreach(((Bucket *)bucket)->candidates, add_to_list, list);
    return TRUE;
}

GPtrArray *sc_spread_take_all(ScSpread *spread)
{
    GPtrArray *all = g_ptr_array_new_with_free_func((GDestroyNotify)sc_candidate_page_free);
    g_hash_table_foreach_remove(spread->buckets, empty_into, all);
    return all;
}
