#include "checks/triage/seen.h"

#include "checks/check.h"
#include "checks/registry.h"
#include "model/counts.h"
#include "model/each.h"
#include "model/pairing/generated.h"
#include "model/text.h"

#include <stdlib.h>
#include <string.h>

#define DIGEST_DIGITS 8
/* Well short of where a message is cut, since that place depends on the length of a host's name. */
#define MAX_PART_CHARS 300
#define SAME_SIZE_PERCENT 120

/* Counts, prices and dates come and go, but a status says how something failed. */
#define KEEP_STATUS \
    "(?i:\\b(return(ed|s)|answer(ed|s)|status( code| of)?|http):? [1-5]\\d\\d\\b)(*SKIP)(*FAIL)|"
#define ANY_NUMBER KEEP_STATUS "\\d+([.,:]\\d+)*"
/* Those in photo-2.png, /orders/12 and #3 are part of a name. */
#define FREE_NUMBER KEEP_STATUS "(?<![\\w#/.-])\\d+([.,:/-]\\d+)*"

/* Digest to size, which is 0 for a part that has none. */
static GHashTable *sizes_new(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
}

static unsigned size_of(GHashTable *sizes, const char *digest)
{
    return GPOINTER_TO_UINT(g_hash_table_lookup(sizes, digest));
}

/* `size` is its digits, or NULL. */
static void add_part(GHashTable *sizes, const char *digest, const char *size)
{
    guint64 given = size != NULL ? g_ascii_strtoull(size, NULL, 10) : 0;
    unsigned largest = MAX((unsigned)MIN(given, G_MAXUINT), size_of(sizes, digest));
    g_hash_table_insert(sizes, g_strdup(digest),
                        GUINT_TO_POINTER(largest)); // NOLINT(performance-no-int-to-ptr)
}

/* Ends `line` at its last `separator`, and returns what follows that; or NULL. */
static const char *split_off_size(char *line, char separator)
{
    char *end = strrchr(line, separator);
    if (end == NULL)
        return NULL;
    *end = '\0';
    return end + 1;
}

static void add_text(GHashTable *sizes, const char *seen)
{
    g_auto(GStrv) lines = g_strsplit(seen, "\n", -1);
    for (char **line = lines; *line != NULL; line++) {
        const char *size = split_off_size(*line, ' ');
        add_part(sizes, *line, size);
    }
}

static char *to_text(GHashTable *sizes)
{
    guint count = 0;
    g_autofree gpointer *digests = g_hash_table_get_keys_as_array(sizes, &count);
    qsort(digests, count, sizeof *digests, sc_text_order);
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < count; i++) {
        g_string_append_printf(text, "%s%s", i > 0 ? "\n" : "", (const char *)digests[i]);
        if (size_of(sizes, digests[i]) > 0)
            g_string_append_printf(text, " %u", size_of(sizes, digests[i]));
    }
    return g_string_free(text, FALSE);
}

char *sc_seen_join(const GList *texts)
{
    if (texts == NULL || g_list_find((GList *)texts, NULL) != NULL)
        return NULL;
    g_autoptr(GHashTable) sizes = sizes_new();
    for (; texts != NULL; texts = texts->next)
        add_text(sizes, texts->data);
    return to_text(sizes);
}

bool sc_seen_covers(const char *known, const char *now, bool only_sizes)
{
    if (known == NULL || now == NULL || g_str_equal(known, now))
        return true;
    g_autoptr(GHashTable) sizes = sizes_new();
    add_text(sizes, known);
    g_auto(GStrv) lines = g_strsplit(now, "\n", -1);
    for (char **line = lines; *line != NULL; line++) {
        const char *size = split_off_size(*line, ' ');
        bool is_covered = size == NULL ? only_sizes || g_hash_table_contains(sizes, *line)
                                       : g_ascii_strtoull(size, NULL, 10) <=
                                             (guint64)size_of(sizes, *line) * SAME_SIZE_PERCENT / 100;
        if (!is_covered)
            return false;
    }
    return true;
}

typedef struct {
    GRegex *any_number, *free_number;
    GHashTable *steady; /* A rule's kind of numbers and a part, to that part without what varies. */
    GHashTable *counts; /* Of the findings that read alike on a page. */
} Recorder;

/* A shared footer's fault is on every page, so each text is worked out once. */
static const char *without_what_varies(const Recorder *recorder, const ScRule *rule, const char *part)
{
    g_autofree char *key = g_strdup_printf("%d%s", rule->subject_is_message, part);
    char *steady = g_hash_table_lookup(recorder->steady, key);
    if (steady != NULL)
        return steady;
    g_autofree char *stable = sc_stable_subject(part);
    g_autofree char *folded = g_regex_replace_literal(
        rule->subject_is_message ? recorder->any_number : recorder->free_number, stable, -1, 0, "0", 0, NULL);
    steady = sc_text_clip(folded != NULL ? folded : stable, MAX_PART_CHARS);
    g_hash_table_insert(recorder->steady, g_steal_pointer(&key), steady);
    return steady;
}

/* Elements that differ only in a number, such as the prices on cards, are told apart by counting them. */
static int number_among_alike(const Recorder *recorder, const ScFinding *finding, const char *steady)
{
    if (finding->cause == NULL || finding->parts != NULL || finding->state == SC_STATE_FIXED)
        return 1;
    g_autofree char *key = g_strjoin("\n", finding->page, finding->rule, finding->cause, steady, NULL);
    return sc_counts_add(recorder->counts, key, 1);
}

static char *describe(const Recorder *recorder, const ScFinding *finding)
{
    g_autofree char *parts = sc_finding_parts(finding);
    g_auto(GStrv) lines = g_strsplit(parts, "\n", -1);
    g_autoptr(GHashTable) sizes = sizes_new();
    for (char **line = lines; *line != NULL; line++) {
        if (**line == '\0')
            continue;
        const char *size = split_off_size(*line, '\t');
        const char *steady = without_what_varies(recorder, sc_rule_of(finding), *line);
        g_autofree char *name =
            g_strdup_printf("%d %s", number_among_alike(recorder, finding, steady), steady);
        g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, name, -1);
        digest[DIGEST_DIGITS] = '\0';
        add_part(sizes, digest, size);
    }
    return g_hash_table_size(sizes) > 0 ? to_text(sizes) : NULL;
}

void sc_seen_record(ScRun *run)
{
    g_autoptr(GRegex) any_number = g_regex_new(ANY_NUMBER, G_REGEX_RAW, 0, NULL);
    g_autoptr(GRegex) free_number = g_regex_new(FREE_NUMBER, G_REGEX_RAW, 0, NULL);
    g_autoptr(GHashTable) steady = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_autoptr(GHashTable) counts = sc_counts_new();
    const Recorder recorder = {any_number, free_number, steady, counts};
    SC_EACH (ScFinding, finding, run->findings) {
        if (finding->id != NULL)
            continue;
        g_autofree char *seen = describe(&recorder, finding);
        finding->seen = sc_run_intern_verbatim(run, seen);
    }
}
