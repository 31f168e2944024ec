#include "report/report.h"

#include "model/each.h"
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

ScReport *sc_report_new(const ScRun *run, ScRuleLookup find_rule)
{
    ScReport *report = g_new0(ScReport, 1);
    report->run = run;
    report->find_rule = find_rule;
    report->verdict = sc_run_verdict(run);
    report->summary = sc_run_summary(run);
    report->groups = sc_group_findings(run, find_rule);
    report->omissions = sc_coverage_omissions(run);
    index_pages(report);
    index_findings(report);
    return report;
}

void sc_report_free(ScReport *report)
{
    for (guint i = 0; i < report->run->pages->len; i++)
        g_ptr_array_unref(report->pages[i].findings);
    g_free(report->pages);
    g_hash_table_unref(report->pages_by_url);
    g_ptr_array_unref(report->groups);
    g_ptr_array_unref(report->omissions);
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

const char *sc_report_rule_title(const ScReport *report, const char *rule)
{
    const ScRule *info = report->find_rule(rule);
    return info != NULL ? info->title : rule;
}
