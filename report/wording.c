#include "report/wording.h"

#include "model/each.h"
#include "model/text.h"
#include "report/escape.h"

#include <string.h>

#define MAX_LINKING_PAGES 10

const char *sc_wording_verdict(ScVerdict verdict)
{
    static const char *const words[] = {"Passed", "Failed", "Incomplete"};
    return words[verdict];
}

static bool has_other_states(const ScReport *report)
{
    return report->summary.by_state[SC_STATE_NEW] < report->run->findings->len;
}

static void append_counts(GString *text, const ScReport *report)
{
    const char *kind = has_other_states(report) || report->run->compare_url != NULL ? "new " : "";
    unsigned errors = report->new_counts[SC_SEVERITY_ERROR];
    unsigned warnings = report->new_counts[SC_SEVERITY_WARNING];
    if (errors == 0)
        g_string_append_printf(text, "No %serrors%s", kind, warnings == 0 ? " or warnings" : "");
    else
        g_string_append_printf(text, "%u %serror%s", errors, kind, sc_text_plural(errors));
    if (warnings > 0)
        g_string_append_printf(text, " and %u %swarning%s", warnings, kind, sc_text_plural(warnings));
}

char *sc_wording_outcome(const ScReport *report)
{
    const ScRun *run = report->run;
    GString *text = g_string_new(NULL);
    if (run->pages->len == 0) {
        g_string_append(text, "No page was checked");
    } else {
        append_counts(text, report);
        g_string_append_printf(text, " in %u page%s checked", run->pages->len,
                               sc_text_plural(run->pages->len));
    }
    if (run->shard.count > 0)
        g_string_append_printf(text, " (shard %u/%u)", run->shard.index, run->shard.count);
    if (run->fail_on != SC_SEVERITY_ERROR)
        g_string_append_printf(text, " (--fail-on %s)", sc_severity_name(run->fail_on));
    if (run->interrupted)
        g_string_append(text, "; the run was interrupted");
    else if (run->reference_failed)
        g_string_append(text, "; the reference failed on most pages");
    else if (run->incomplete && run->pages->len > 0)
        g_string_append(text, "; not everything could be checked");
    return g_string_free(text, FALSE);
}

char *sc_wording_states(const ScReport *report)
{
    const unsigned *counts = report->summary.by_state;
    if (!has_other_states(report))
        return NULL;
    return g_strdup_printf("Findings that do not count: %u existing, %u fixed, %u ignored.",
                           counts[SC_STATE_EXISTING], counts[SC_STATE_FIXED], counts[SC_STATE_IGNORED]);
}

char *sc_wording_duration(gint64 duration_ms)
{
    long long seconds = duration_ms / 1000;
    if (seconds == 0)
        return g_strdup_printf("%d ms", (int)duration_ms);
    if (seconds < 10)
        return g_strdup_printf("%lld.%d s", seconds, (int)(duration_ms % 1000 / 100));
    if (seconds < 60)
        return g_strdup_printf("%lld s", seconds);
    if (seconds < 3600)
        return g_strdup_printf("%lld min %lld s", seconds / 60, seconds % 60);
    return g_strdup_printf("%lld h %lld min", seconds / 3600, seconds % 3600 / 60);
}

char *sc_wording_start(const ScRun *run, const char *format, const char *if_unknown)
{
    g_autoptr(GDateTime) start =
        run->started_at != NULL ? g_date_time_new_from_iso8601(run->started_at, NULL) : NULL;
    g_autoptr(GDateTime) utc = start != NULL ? g_date_time_to_utc(start) : NULL;
    return utc != NULL ? g_date_time_format(utc, format) : g_strdup(if_unknown);
}

const char *sc_wording_short_url(const char *url, const char *context)
{
    if (!sc_is_web_url(url))
        return url;
    const char *path = strchr(strchr(url, '/') + 2, '/');
    return path != NULL && strncmp(url, context, (size_t)(path - url) + 1) == 0 ? path : url;
}

char *sc_wording_urls(const GPtrArray *urls, const char *context, unsigned max_listed)
{
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < MIN(urls->len, max_listed); i++)
        g_string_append_printf(text, "%s%s", i > 0 ? ", " : "",
                               sc_wording_short_url(urls->pdata[i], context));
    if (urls->len > max_listed)
        g_string_append_printf(text, " and %u more", urls->len - max_listed);
    return g_string_free(text, FALSE);
}

const char *sc_wording_culprit(const ScReport *report, const ScFinding *finding)
{
    bool is_url = sc_is_web_url(finding->subject) && !sc_report_rule(report, finding)->subject_is_message;
    bool is_told =
        sc_text_equal(finding->subject, finding->page) || strstr(finding->message, finding->subject);
    return is_url && !is_told ? finding->subject : NULL;
}

const char *sc_wording_cause(const ScReport *report, const ScGroup *group, const ScCause *cause)
{
    return cause->message != NULL ? cause->message : sc_report_rule_title(report, group->rule);
}

const char *sc_wording_cause_subject(const ScReport *report, const ScGroup *group, const ScCause *cause)
{
    const ScFinding *first = cause->findings->pdata[0];
    if (cause->subject == NULL || cause->message == NULL)
        return cause->subject != NULL ? sc_wording_short_url(cause->subject, first->page) : NULL;
    if (sc_wording_culprit(report, first) != NULL)
        return sc_wording_short_url(cause->subject, first->page);
    bool is_told =
        sc_report_rule(report, first)->subject_is_message || strstr(cause->message, cause->subject);
    return group->causes->len > 1 && !is_told ? cause->subject : NULL;
}

char *sc_wording_steps(ScVariant variant)
{
    return sc_trail_text(variant.steps, " → ");
}

static char *describe_redirects(const ScPage *page)
{
    GString *text = g_string_new(NULL);
    SC_EACH (const ScHop, hop, page->redirects) {
        g_string_append(text, sc_wording_short_url(hop->url, page->url));
        if (hop->status / 100 == 3)
            g_string_append_printf(text, " (%d) → ", hop->status);
        else
            g_string_append(text, " (script or meta refresh) → ");
    }
    g_string_append(text, sc_wording_short_url(page->final_url, page->url));
    return g_string_free(text, FALSE);
}

static void clear_evidence(gpointer evidence)
{
    g_free(((ScEvidence *)evidence)->text);
}

static void add_evidence(GArray *list, const char *label, const char *text)
{
    if (text == NULL || *text == '\0')
        return;
    ScEvidence evidence = {label, g_strdup(text)};
    g_array_append_val(list, evidence);
}

GArray *sc_wording_evidence(const ScReport *report, const ScFinding *finding, bool step_a_line)
{
    const ScRule *rule = sc_report_rule(report, finding);
    GArray *list = g_array_new(FALSE, FALSE, sizeof(ScEvidence));
    g_array_set_clear_func(list, clear_evidence);
    if (finding->accepted)
        add_evidence(list, "Accepted",
                     sc_text_is_blank(finding->reason) ? "No reason was given" : finding->reason);
    if (finding->variant.viewport != NULL)
        add_evidence(list, "Window", "Only at a phone's width");
    g_autofree char *steps =
        step_a_line ? sc_trail_text(finding->variant.steps, "\n") : sc_wording_steps(finding->variant);
    add_evidence(list, SC_EVIDENCE_STEPS, steps);
    add_evidence(list, "Element", finding->selector);
    add_evidence(list, "Source", finding->source);
    if (rule->blames_page) {
        const ScPage *page = sc_report_page(report, finding->page)->page;
        g_autofree char *redirects = page->redirects->len > 0 ? describe_redirects(page) : NULL;
        g_autofree char *linking = sc_wording_urls(page->linked_from, page->url, MAX_LINKING_PAGES);
        add_evidence(list, "Redirects", redirects);
        add_evidence(list, "Linked from", linking);
    }
    add_evidence(list, rule->detail_label != NULL ? rule->detail_label : "Detail", finding->detail);
    return list;
}

char *sc_wording_journey(const ScJourney *journey)
{
    if (journey->failed_step > 0)
        return g_strdup_printf("failed at step %u of %u", journey->failed_step, journey->steps);
    return journey->passed
               ? g_strdup_printf("passed, %u step%s", journey->steps, sc_text_plural(journey->steps))
               : g_strdup("not replayed to its end");
}
