/* The report for outputs that others can read: a pull request, a job's summary and its log. */
#include "report/report.h"

#include "model/each.h"
#include "model/secrets/privacy.h"

typedef struct {
    const ScReport *report;
    const ScPrivacy *privacy;
    ScRun *copy;
} Copier;

static const char *public_url(const Copier *copier, const char *url)
{
    g_autofree char *concealed =
        sc_privacy_allows_address(copier->privacy, url) ? NULL : sc_privacy_conceal(copier->privacy, url);
    return sc_run_intern(copier->copy, concealed != NULL ? concealed : url);
}

static void copy_page(const Copier *copier, const ScPage *page)
{
    ScPage *copy = sc_run_add_page(copier->copy, public_url(copier, page->url));
    SC_EACH_POINTER (const char, url, page->linked_from)
        g_ptr_array_add(copy->linked_from, (gpointer)public_url(copier, url));
    SC_EACH (const ScPressed, pressed, page->pressed)
        g_array_append_val(copy->pressed, ((ScPressed){.name = "", .outcome = pressed->outcome}));
}

/* The selector is of the preview's document, unless the finding is the reference's own. */
static char *name_rule_and_place(const Copier *copier, const ScRule *rule, const ScFinding *finding)
{
    bool has_element = finding->selector != NULL && finding->state == SC_STATE_NEW &&
                       sc_privacy_allows_address(copier->privacy, finding->page);
    return g_strconcat(rule->id != NULL ? rule->title : finding->rule, has_element ? ", at " : "",
                       has_element ? finding->selector : "", " (see the report)", NULL);
}

static void copy_finding(const Copier *copier, const ScFinding *finding)
{
    const ScRule *rule = sc_report_rule(copier->report, finding);
    bool is_public = sc_privacy_allows_finding(copier->privacy, rule, finding);
    g_autofree char *stand_in = is_public ? NULL : name_rule_and_place(copier, rule, finding);
    ScFinding copy = {.id = finding->id,
                      .root = finding->root,
                      .rule = finding->rule,
                      .severity = finding->severity,
                      .state = finding->state,
                      .page = public_url(copier, finding->page),
                      .subject = is_public ? finding->subject : NULL,
                      .cause = is_public ? finding->cause : NULL,
                      .message = is_public ? finding->message : stand_in,
                      .variant = {finding->variant.viewport, is_public ? finding->variant.steps : NULL},
                      .screen = finding->screen};
    if (finding->state == SC_STATE_NEW && !finding->location.is_on_reference &&
        sc_privacy_allows_address(copier->privacy, finding->page))
        copy.location = finding->location;
    sc_run_add_finding(copier->copy, &copy);
}

/* Only the kind and the place. Even what the preview says tells of the text whose place it took. */
static void copy_change(const Copier *copier, const ScChange *change)
{
    ScChange copy = {change->kind, change->before != NULL ? "…" : NULL, change->after != NULL ? "…" : NULL,
                     NULL, NULL};
    SC_EACH_POINTER (const char, url, change->pages)
        sc_run_add_change(copier->copy, &copy, public_url(copier, url));
}

/* What the user gave, and how the run went. Its strings stay those of `run`. */
static void copy_settings(ScRun *copy, const ScRun *run)
{
    copy->start_url = run->start_url;
    copy->compare_url = run->compare_url;
    copy->folder = run->folder;
    copy->compare_folder = run->compare_folder;
    copy->compare_snapshot = run->compare_snapshot;
    copy->duration_ms = run->duration_ms;
    copy->incomplete = run->incomplete;
    copy->interrupted = run->interrupted;
    copy->reference_failed = run->reference_failed;
    copy->fail_on = run->fail_on;
    copy->passes = run->passes;
    copy->gate = run->gate;
    copy->shard = run->shard;
    copy->list_digest = run->list_digest;
    copy->accepted = run->accepted;
    /* Journeys are replayed on the preview alone. */
    g_array_append_vals(copy->journeys, run->journeys->data, run->journeys->len);
}

ScReport *sc_report_public(const ScReport *report)
{
    const ScRun *run = report->run;
    if (!run->compare_signed_in)
        return NULL;
    g_autoptr(ScPrivacy) privacy = sc_privacy_new(run);
    const Copier copier = {report, privacy, sc_run_new()};
    copy_settings(copier.copy, run);
    for (guint i = 0; i < run->pages->len; i++)
        copy_page(&copier, run->pages->pdata[i]);
    SC_EACH (const ScFinding, finding, run->findings)
        copy_finding(&copier, finding);
    SC_EACH_POINTER (const ScChange, change, run->changes)
        copy_change(&copier, change);

    ScReport *public = sc_report_new(copier.copy, report->find_rule);
    public->own_run = copier.copy;
    public->verdict = report->verdict;
    g_ptr_array_set_size(public->omissions, 0);
    for (guint i = report->omissions->len; i-- > 0;) {
        g_autofree char *text =
            sc_privacy_conceal(privacy, ((const ScOmission *)report->omissions->pdata[i])->text);
        sc_coverage_add_note(public->omissions, text);
    }
    return public;
}
