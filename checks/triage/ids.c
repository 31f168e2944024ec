/* What names a finding on every run, host and build: the `id` of its cause, and `seen`.
 *
 * `seen` says what was seen of the cause on a page: which elements, at which width, failing in which way, and
 * how much. It has a line for each part of the finding (see sc_finding_parts): a digest, and after a space
 * the size, if the part has one. A digest gives away nothing of the page, so it can be committed. NULL means
 * that it was not recorded, as in the files of release 1.1.0. */
#include "checks/triage/steps.h"

#include "model/counts.h"
#include "model/pairing/generated.h"
#include "model/text.h"

#include <stdlib.h>
#include <string.h>

#define ID_DIGITS 12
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

/* `sizes` counts each digest's largest size, which is 0 for a part that has none. `size` is digits, or NULL.
 */
static void add_part(GHashTable *sizes, const char *digest, const char *size)
{
    guint64 given = size != NULL ? g_ascii_strtoull(size, NULL, 10) : 0;
    sc_counts_add(sizes, digest, MAX(0, (int)MIN(given, G_MAXINT) - sc_counts_get(sizes, digest)));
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
        if (sc_counts_get(sizes, digests[i]) > 0)
            g_string_append_printf(text, " %d", sc_counts_get(sizes, digests[i]));
    }
    return g_string_free(text, FALSE);
}

char *sc_seen_join(const GList *texts)
{
    if (texts == NULL || g_list_find((GList *)texts, NULL) != NULL)
        return NULL;
    g_autoptr(GHashTable) sizes = sc_counts_new();
    for (; texts != NULL; texts = texts->next)
        add_text(sizes, texts->data);
    return to_text(sizes);
}

bool sc_seen_covers(const char *known, const char *now, bool only_sizes)
{
    if (known == NULL || now == NULL || g_str_equal(known, now))
        return true;
    g_autoptr(GHashTable) sizes = sc_counts_new();
    add_text(sizes, known);
    g_auto(GStrv) lines = g_strsplit(now, "\n", -1);
    for (char **line = lines; *line != NULL; line++) {
        const char *size = split_off_size(*line, ' ');
        bool is_covered = size == NULL ? only_sizes || g_hash_table_contains(sizes, *line)
                                       : g_ascii_strtoull(size, NULL, 10) <=
                                             (guint64)sc_counts_get(sizes, *line) * SAME_SIZE_PERCENT / 100;
        if (!is_covered)
            return false;
    }
    return true;
}

typedef struct {
    GRegex *any_number, *free_number;
    GHashTable *steady; /* A rule's kind of numbers and a part, to that part without what varies. */
    GHashTable *causes; /* The run's string for a cause, to its sc_stable_subject. */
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
    g_autoptr(GHashTable) sizes = sc_counts_new();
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

/* Users commit ids, so what goes into one is as permanent as a rule's name. */
static char *id_of(const Recorder *recorder, const ScRun *run, const ScFinding *finding)
{
    const ScRule *rule = sc_rule_of(finding);
    const char *cause = sc_rule_cause(rule, finding);
    g_autofree char *host = linked_host(run, finding, cause);
    g_autoptr(GString) name = g_string_new(finding->rule);
    g_string_append_printf(name, "\n%s", host);
    if (!g_hash_table_contains(recorder->causes, cause))
        g_hash_table_insert(recorder->causes, (gpointer)cause, sc_stable_subject(cause));
    for (const char *at = g_hash_table_lookup(recorder->causes, cause); *at != '\0'; at++) {
        if (!rule->subject_is_message || strchr("0123456789.,", *at) == NULL)
            g_string_append_c(name, *at);
    }
    char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, name->str, -1);
    digest[ID_DIGITS] = '\0';
    return digest;
}

void sc_findings_identify(ScRun *run)
{
    g_autoptr(GRegex) any_number = g_regex_new(ANY_NUMBER, G_REGEX_RAW, 0, NULL);
    g_autoptr(GRegex) free_number = g_regex_new(FREE_NUMBER, G_REGEX_RAW, 0, NULL);
    g_autoptr(GHashTable) steady = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_autoptr(GHashTable) causes = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    g_autoptr(GHashTable) counts = sc_counts_new();
    const Recorder recorder = {any_number, free_number, steady, causes, counts};
    SC_EACH (ScFinding, finding, run->findings) {
        if (finding->id != NULL)
            continue;
        g_autofree char *seen = describe(&recorder, finding);
        g_autofree char *id = id_of(&recorder, run, finding);
        finding->seen = sc_run_intern_verbatim(run, seen);
        finding->id = sc_run_intern_verbatim(run, id);
    }
    if (run->reference != NULL)
        sc_findings_identify(run->reference);
}
