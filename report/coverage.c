#include "report/coverage.h"

#include "model/each.h"
#include "model/text.h"

#define MAX_NAMED_REQUESTS 10

static const struct {
    const char *reason;
    const char *explanation;
} reasons[] = {
    {SC_SKIP_UNFINISHED, "not reached before the run ended: run again, with more --max-time if that ran out"},
    {SC_SKIP_LIMIT, "over the page limit (status check at most): raise --max-pages"},
    {SC_SKIP_DEPTH, "too deep (status check at most): raise --max-depth or use --all"},
    {SC_SKIP_SCOPE, "outside the path (status check at most): use --path /"},
    {SC_SKIP_EXCLUDED, "excluded and never requested: narrow --exclude"},
    {SC_SKIP_ROBOTS, "disallowed by robots.txt: leave out --respect-robots"},
    {SC_SKIP_SIGN_OUT, "that would sign out: never requested, to keep the session"},
    {SC_SKIP_ACTS, "that may change something: never requested. List those that are pages in --urls"},
    {SC_SKIP_QUERY, "that differ from another only in their query: use --keep-query"},
};

static void omission_free(ScOmission *omission)
{
    g_free(omission->text);
    g_ptr_array_unref(omission->urls);
    g_free(omission);
}

/* Consumes `text` and `urls`, which may be NULL. A `place` of -1 is the end. */
static void insert(GPtrArray *omissions, int place, char *text, GPtrArray *urls)
{
    ScOmission omission = {text, urls != NULL ? urls : g_ptr_array_new()};
    g_ptr_array_insert(omissions, place, g_memdup2(&omission, sizeof omission));
}

/* The index in `reasons`, or their number for a reason from a later release. */
static size_t rank_of(const char *reason)
{
    size_t rank = 0;
    while (rank < G_N_ELEMENTS(reasons) && !sc_text_equal(reasons[rank].reason, reason))
        rank++;
    return rank;
}

static void add_skipped(GPtrArray *omissions, const ScRun *run, size_t rank)
{
    g_autoptr(GPtrArray) urls = g_ptr_array_new();
    SC_EACH (const ScSkipped, skipped, run->skipped) {
        if (rank_of(skipped->reason) == rank && !g_str_equal(skipped->reason, SC_SKIP_UNCHANGED))
            g_ptr_array_add(urls, (gpointer)skipped->url);
    }
    if (urls->len == 0)
        return;
    const char *why = rank < G_N_ELEMENTS(reasons) ? reasons[rank].explanation
                                                   : "skipped for another reason: see the JSON report";
    if (run->list_digest != NULL && rank == rank_of(SC_SKIP_SCOPE))
        why = "linked but not listed (status check at most): add to --urls what should be checked";
    char *text = g_strdup_printf("%u URL%s %s.", urls->len, sc_text_plural(urls->len), why);
    insert(omissions, -1, text, g_steal_pointer(&urls));
}

ScPressCounts sc_coverage_presses(const ScRun *run)
{
    ScPressCounts counts = {0};
    SC_EACH_POINTER (const ScPage, page, run->pages) {
        counts.pressed += page->pressed->len;
        counts.pages += page->pressed->len > 0;
        SC_EACH (const ScPressed, pressed, page->pressed)
            counts.held += g_str_equal(pressed->outcome, SC_PRESSED_HELD);
        for (ScLeft why = 0; why < SC_LEFT_COUNT; why++)
            counts.left[why] += page->unpressed[why];
    }
    return counts;
}

static void add_presses(GPtrArray *omissions, const ScRun *run)
{
    static const char *const whys[SC_LEFT_COUNT] = {[SC_LEFT_REPEATED] = "similar to pressed ones",
                                                    [SC_LEFT_LIMIT] = "over --max-presses",
                                                    [SC_LEFT_RISKY] =
                                                        "that may delete, pay, sign out or change a setting",
                                                    [SC_LEFT_BARRED] = "by --no-press",
                                                    [SC_LEFT_DISABLED] = "disabled",
                                                    [SC_LEFT_UNREACHABLE] = "covered or gone"};
    ScPressCounts counts = sc_coverage_presses(run);
    g_autoptr(GString) text = g_string_new(NULL);
    for (ScLeft why = 0; why < SC_LEFT_COUNT; why++) {
        if (counts.left[why] > 0 && why != SC_LEFT_FIELD)
            g_string_append_printf(text, "%s%u %s", text->len > 0 ? "; " : "", counts.left[why], whys[why]);
    }
    if (text->len > 0)
        insert(omissions, -1, g_strdup_printf("Controls that were not pressed: %s.", text->str), NULL);
    if (counts.left[SC_LEFT_FIELD] > 0)
        insert(omissions, -1,
               g_strdup_printf("Fields and forms that were not tried: %u.", counts.left[SC_LEFT_FIELD]),
               NULL);
    if (counts.held > 0)
        insert(omissions, -1,
               g_strdup_printf("%u control%s tried only as far as a write, which was held back: record a "
                               "--journey to go further.",
                               counts.held, sc_text_plural(counts.held)),
               NULL);
}

static void add_sent(GPtrArray *omissions, const ScRun *run, bool by_reference)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    SC_EACH (const ScSent, sent, run->sent) {
        if (!sent->is_read && sent->by_reference == by_reference)
            g_ptr_array_add(names, g_strdup_printf("%s %s (%u)", sent->method, sent->route, sent->count));
    }
    g_autofree char *named = sc_text_name_some(names, MAX_NAMED_REQUESTS);
    const char *site = by_reference ? "Production" : run->compare_url != NULL ? "The preview" : "The site";
    if (names->len > 0)
        insert(omissions, -1,
               g_strdup_printf("%s sent requests that may write, and were not held back: %s.", site, named),
               NULL);
}

GPtrArray *sc_coverage_omissions(const ScRun *run)
{
    GPtrArray *omissions = g_ptr_array_new_with_free_func((GDestroyNotify)omission_free);
    add_sent(omissions, run, true);
    add_sent(omissions, run, false);
    for (guint i = 0; i < run->gaps->len; i++)
        insert(omissions, -1, g_strdup(run->gaps->pdata[i]), NULL);
    for (size_t rank = 0; rank <= G_N_ELEMENTS(reasons); rank++)
        add_skipped(omissions, run, rank);
    add_presses(omissions, run);
    return omissions;
}

void sc_coverage_add_note(GPtrArray *omissions, const char *text)
{
    insert(omissions, 0, g_strdup(text), NULL);
}

GPtrArray *sc_coverage_unchecked(const ScRun *run)
{
    /* In the order of sc_pass_names. */
    static const char *const left_out[] = {
        "Layout and appearance were not judged",
        "No page was looked at again at a phone's width",
        "Pages' weight was not compared",
        "robots.txt, the sitemap and security headers were not examined",
        "No button, menu or tab was pressed",
        "WCAG's rules were not run",
        "Links to other sites were not followed",
    };
    G_STATIC_ASSERT(1 << G_N_ELEMENTS(left_out) == SC_ALL_PASSES + 1);
    GPtrArray *sentences = g_ptr_array_new_with_free_func(g_free);
    if (run->compare_url == NULL)
        g_ptr_array_add(sentences, g_strdup("Nothing was compared with production: use sitecheck gate."));
    for (unsigned i = 0; i < G_N_ELEMENTS(left_out); i++) {
        bool is_moot = 1U << i == SC_PASS_WEIGHT && run->compare_url == NULL;
        if ((run->passes & 1U << i) == 0 && !is_moot)
            g_ptr_array_add(sentences, g_strdup_printf("%s: add --with %s.", left_out[i], sc_pass_names[i]));
    }
    return sentences;
}
