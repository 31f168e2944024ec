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

static void index_root(ScReport *report, ScRoot *root)
{
    g_ptr_array_add(report->sections[root->section], root);
    SC_EACH_POINTER (ScCause, cause, root->causes) {
        SC_EACH_POINTER (ScFinding, finding, cause->findings) {
            g_hash_table_insert(report->causes, finding, cause);
            g_ptr_array_add(sc_report_page(report, finding->page)->findings, finding);
        }
    }
    if (root->cause->first->state != SC_STATE_NEW)
        return;
    report->new_counts[root->severity]++;
    SC_EACH_POINTER (const char, url, root->pages)
        report->pages[sc_report_page(report, url)->index].new_counts[root->severity]++;
}

static char *describe_states(const ScReport *report)
{
    unsigned existing = report->sections[SC_SECTION_EXISTING]->len;
    unsigned fixed = report->sections[SC_SECTION_FIXED]->len;
    unsigned ignored = report->sections[SC_SECTION_IGNORED]->len;
    return existing + fixed + ignored == 0
               ? NULL
               : g_strdup_printf("These do not count: %u existing, %u fixed, %u ignored.", existing, fixed,
                                 ignored);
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
        g_string_append(text, "; production failed on most pages");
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
    report->roots = sc_roots_arrange(run, find_rule);
    report->causes = g_hash_table_new(NULL, NULL);
    for (ScSection section = 0; section < SC_SECTION_COUNT; section++)
        report->sections[section] = g_ptr_array_new();
    report->omissions = sc_coverage_omissions(run);
    report->unchecked = sc_coverage_unchecked(run);
    index_pages(report);
    SC_EACH_POINTER (ScRoot, root, report->roots)
        index_root(report, root);
    report->states = describe_states(report);
    report->outcome = describe_outcome(report);
    return report;
}

void sc_report_free(ScReport *report)
{
    for (guint i = 0; i < report->run->pages->len; i++)
        g_ptr_array_unref(report->pages[i].findings);
    g_free(report->pages);
    g_hash_table_unref(report->pages_by_url);
    g_hash_table_unref(report->causes);
    g_ptr_array_unref(report->roots);
    for (ScSection section = 0; section < SC_SECTION_COUNT; section++)
        g_ptr_array_unref(report->sections[section]);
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

const ScCause *sc_report_cause(const ScReport *report, const ScFinding *finding)
{
    return g_hash_table_lookup(report->causes, finding);
}

ScPicturePair sc_report_pictures(const ScReport *report, const ScFinding *finding)
{
    ScPicturePair pair = {sc_report_page(report, finding->page), NULL, NULL};
    const GPtrArray *pictures = pair.result->page->pictures;
    if (pictures == NULL || finding->state != SC_STATE_NEW)
        return pair;
    g_autofree char *key = sc_picture_key(sc_report_rule(report, finding), finding);
    pair.own = sc_pictures_find(pictures, key, false);
    pair.reference = sc_pictures_find(pictures, key, true);
    /* The same picture twice shows nothing, unless it has a mark. */
    if (pair.own != NULL && pair.reference != NULL && g_bytes_equal(pair.own->jpeg, pair.reference->jpeg)) {
        pair.own = pair.own->marks->len > 0 ? pair.own : NULL;
        pair.reference = NULL;
    }
    return pair;
}
