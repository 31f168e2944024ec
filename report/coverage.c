#include "report/coverage.h"

#include "model/text.h"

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
};

static void omission_free(ScOmission *omission)
{
    g_free(omission->text);
    g_ptr_array_unref(omission->urls);
    g_free(omission);
}

static ScOmission *omission_new_take(char *text, GPtrArray *urls)
{
    ScOmission *omission = g_new(ScOmission, 1);
    omission->text = text;
    omission->urls = urls;
    return omission;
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
    for (guint i = 0; i < run->skipped->len; i++) {
        const ScSkipped *skipped = &g_array_index(run->skipped, ScSkipped, i);
        if (rank_of(skipped->reason) == rank)
            g_ptr_array_add(urls, (gpointer)skipped->url);
    }
    if (urls->len == 0)
        return;
    const char *why = rank < G_N_ELEMENTS(reasons) ? reasons[rank].explanation
                                                   : "skipped for another reason: see the JSON report";
    char *text = g_strdup_printf("%u URL%s %s.", urls->len, sc_text_plural(urls->len), why);
    g_ptr_array_add(omissions, omission_new_take(text, g_steal_pointer(&urls)));
}

GPtrArray *sc_coverage_omissions(const ScRun *run)
{
    GPtrArray *omissions = g_ptr_array_new_with_free_func((GDestroyNotify)omission_free);
    for (guint i = 0; i < run->gaps->len; i++)
        g_ptr_array_add(omissions, omission_new_take(g_strdup(run->gaps->pdata[i]), g_ptr_array_new()));
    for (size_t rank = 0; rank <= G_N_ELEMENTS(reasons); rank++)
        add_skipped(omissions, run, rank);
    return omissions;
}

void sc_coverage_add_note(GPtrArray *omissions, const char *text)
{
    g_ptr_array_insert(omissions, 0, omission_new_take(g_strdup(text), g_ptr_array_new()));
}
