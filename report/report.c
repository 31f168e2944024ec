#include "report/report.h"

#include "model/each.h"
#include "model/text.h"

static void index_pages(ScReport *report)
{
    const GPtrArray *pages = report->run->pages;
    report->pages = g_new0(ScPageResult, pages->len);
    report->pages_by_url = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < pages->len; i++) {
        const ScPage *page = pages->pdata[i];
        report->pages[i] = (ScPageResult){.page = page, .index = i, .findings = g_ptr_array_new()};
        g_hash_table_insert(report->pages_by_url, (gpointer)page->url, &report->pages[i]);
    }
}

static void index_findings(ScReport *report)
{
    SC_EACH (const ScFinding, finding, report->run->findings) {
        ScPageResult *result = g_hash_table_lookup(report->pages_by_url, finding->page);
        g_assert(result != NULL);
        g_ptr_array_add(result->findings, (gpointer)finding);
        if (finding->state == SC_STATE_NEW) {
            result->new_counts[finding->severity]++;
            report->new_counts[finding->severity]++;
        }
    }
}

static GPtrArray *causes_in(const GPtrArray *all_groups, ScSection section)
{
    g_autoptr(GPtrArray) groups = g_ptr_array_new();
    SC_EACH_POINTER (ScGroup, group, all_groups) {
        if (group->section == section)
            g_ptr_array_add(groups, group);
    }
    return sc_group_interleave(groups);
}

static void append_counts(GString *text, const ScReport *report)
{
    const char *kind = report->states != NULL || report->run->compare_url != NULL ? "new " : "";
    unsigned errors = report->new_counts[SC_SEVERITY_ERROR];
    unsigned warnings = report->new_counts[SC_SEVERITY_WARNING];
    if (errors == 0)
        g_string_append_printf(text, "No %serrors%s", kind, warnings == 0 ? " or warnings" : "");
    else
        g_string_append_printf(text, "%u %serror%s", errors, kind, sc_text_plural(errors));
    if (warnings > 0)
        g_string_append_printf(text, " and %u %swarning%s", warnings, kind, sc_text_plural(warnings));
}

static char *describe_outcome(const ScReport *report)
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

ScReport *sc_report_new(const ScRun *run, ScRuleLookup find_rule)
{
    ScReport *report = g_new0(ScReport, 1);
    report->run = run;
    report->find_rule = find_rule;
    report->verdict = sc_run_verdict(run);
    report->summary = sc_run_summary(run);
    report->groups = sc_group_findings(run, find_rule);
    for (ScSection section = 0; section < SC_SECTION_COUNT; section++)
        report->causes[section] = causes_in(report->groups, section);
    report->omissions = sc_coverage_omissions(run);
    report->unchecked = sc_coverage_unchecked(run);
    index_pages(report);
    index_findings(report);
    const unsigned *counts = report->summary.by_state;
    if (counts[SC_STATE_NEW] < run->findings->len)
        report->states =
            g_strdup_printf("Findings that do not count: %u existing, %u fixed, %u ignored.",
                            counts[SC_STATE_EXISTING], counts[SC_STATE_FIXED], counts[SC_STATE_IGNORED]);
    report->outcome = describe_outcome(report);
    return report;
}

void sc_report_free(ScReport *report)
{
    for (guint i = 0; i < report->run->pages->len; i++)
        g_ptr_array_unref(report->pages[i].findings);
    g_free(report->pages);
    g_hash_table_unref(report->pages_by_url);
    g_ptr_array_unref(report->groups);
    for (ScSection section = 0; section < SC_SECTION_COUNT; section++)
        g_ptr_array_unref(report->causes[section]);
    g_ptr_array_unref(report->omissions);
    g_ptr_array_unref(report->unchecked);
    g_free(report->outcome);
    g_free(report->states);
    sc_run_free(report->own_run);
    g_free(report);
}

const ScPageResult *sc_report_page(const ScReport *report, const char *url)
{
    return g_hash_table_lookup(report->pages_by_url, url);
}

const ScRule *sc_report_rule(const ScReport *report, const ScFinding *finding)
{
    return sc_rule_or_default(report->find_rule(finding->rule));
}
