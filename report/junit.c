/* The JUnit XML report: one test case a page. */
#include "report/formats.h"

#include "model/each.h"
#include "model/text.h"
#include "report/escape.h"
#include "report/wording.h"

#include <libxml/xmlwriter.h>

/* Shared among the failing pages. GitLab refuses a file of 30 MB. */
#define MAX_FAILURE_TEXT_BYTES ((size_t)12 * 1024 * 1024)
#define MAX_MESSAGE_CHARS 200

typedef struct {
    const ScFinding *worst;      /* The first of the worst root that fails the page, or NULL. */
    unsigned failures;           /* Such roots. */
    const ScFinding *unverified; /* Or NULL. */
} Outcome;

/* With a root that fails the run. A journey has a case of its own. */
static bool is_listed(const ScReport *report, const ScFinding *finding)
{
    return sc_report_cause(report, finding)->root->section == SC_SECTION_BLOCKS &&
           !g_str_equal(finding->rule, SC_RULE_STEP_FAILED);
}

static Outcome outcome_of(const ScReport *report, const ScPageResult *result)
{
    Outcome outcome = {0};
    const ScRoot *last = NULL;
    bool fails = false;
    SC_EACH_POINTER (const ScFinding, finding, result->findings) {
        if (sc_text_equal(finding->rule, SC_RULE_UNVERIFIED) && finding->state != SC_STATE_FIXED)
            outcome.unverified = finding;
        if (!is_listed(report, finding))
            continue;
        fails |= sc_run_fails_on(report->run, finding);
        outcome.failures += sc_report_cause(report, finding)->root != last;
        outcome.worst = outcome.worst != NULL ? outcome.worst : finding;
        last = sc_report_cause(report, finding)->root;
    }
    return fails ? outcome : (Outcome){.unverified = outcome.unverified};
}

/* Always reports success, or libxml2 would print its own message. A failure still shows in ferror(out). */
static int write_bytes(void *out, const char *bytes, int length)
{
    (void)fwrite(bytes, 1, (size_t)length, out);
    return length;
}

static void start(xmlTextWriter *xml, const char *name)
{
    xmlTextWriterStartElement(xml, (const xmlChar *)name);
}

static void put_attribute(xmlTextWriter *xml, const char *name, const char *text)
{
    g_autofree char *line = sc_escape_line(text, SC_MAX_SHOWN_CHARS);
    xmlTextWriterWriteAttribute(xml, (const xmlChar *)name, (const xmlChar *)line);
}

static void put_count(xmlTextWriter *xml, const char *name, unsigned count)
{
    xmlTextWriterWriteFormatAttribute(xml, (const xmlChar *)name, "%u", count);
}

/* Returns the bytes of text written. */
G_GNUC_PRINTF(2, 3) static size_t put_line(xmlTextWriter *xml, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *line = sc_escape_line(text, SC_MAX_SHOWN_CHARS);
    int written = xmlTextWriterWriteFormatString(xml, "%s\n", line);
    return (size_t)MAX(written, (int)g_utf8_strlen(line, -1));
}

static size_t put_finding(xmlTextWriter *xml, const ScReport *report, const ScFinding *finding, bool follows)
{
    const char *culprit = sc_wording_culprit(sc_report_rule(report, finding), finding);
    size_t bytes = put_line(xml, "%s%s %s: %s%s%s", follows ? "  ↳ " : "",
                            sc_severity_name(finding->severity), finding->rule, finding->message,
                            culprit != NULL ? ": " : "", culprit != NULL ? culprit : "");
    g_autoptr(GArray) evidence = sc_wording_evidence(report, finding, SC_STEP_ARROW);
    SC_EACH (const ScEvidence, item, evidence)
        bytes += put_line(xml, "%s  %s: %s", follows ? "    " : "", item->label, item->text);
    return bytes;
}

static void put_failure(xmlTextWriter *xml, const ScReport *report, const ScPageResult *result,
                        Outcome outcome, size_t max_bytes)
{
    g_autofree char *first = sc_escape_line(outcome.worst->message, MAX_MESSAGE_CHARS);
    g_autofree char *message = outcome.failures > 1
                                   ? g_strdup_printf("%s (and %u more)", first, outcome.failures - 1)
                                   : g_strdup(first);
    start(xml, "failure");
    put_attribute(xml, "type", outcome.worst->rule);
    put_attribute(xml, "message", message);
    size_t bytes = 0;
    const ScRoot *last = NULL;
    for (guint i = 0; i < result->findings->len && bytes < max_bytes; i++) {
        const ScRoot *root = sc_report_cause(report, result->findings->pdata[i])->root;
        if (!is_listed(report, result->findings->pdata[i]))
            continue;
        bytes += put_finding(xml, report, result->findings->pdata[i], root == last);
        outcome.failures -= root != last;
        last = root;
    }
    if (outcome.failures > 0)
        put_line(xml, "and %u more in the other reports", outcome.failures);
    xmlTextWriterEndElement(xml);
}

static void start_case(xmlTextWriter *xml, const char *class_name, const char *name)
{
    start(xml, "testcase");
    put_attribute(xml, "classname", class_name);
    put_attribute(xml, "name", name);
}

static void put_case(xmlTextWriter *xml, const ScReport *report, const ScPageResult *result, size_t max_bytes)
{
    Outcome outcome = outcome_of(report, result);
    start_case(xml, "sitecheck", result->page->url);
    if (outcome.worst != NULL) {
        put_failure(xml, report, result, outcome, max_bytes);
    } else if (outcome.unverified != NULL) {
        start(xml, "skipped");
        put_attribute(xml, "message", outcome.unverified->message);
        put_finding(xml, report, outcome.unverified, false);
        xmlTextWriterEndElement(xml);
    }
    xmlTextWriterEndElement(xml);
}

/* The finding about the journey's failed step. NULL also if it is ignored, or in the baseline. */
static const ScFinding *failure_of(const ScRun *run, const ScJourney *journey)
{
    SC_EACH (const ScFinding, finding, run->findings) {
        if (journey->failed_step > 0 && finding->subject == journey->title &&
            g_str_equal(finding->rule, SC_RULE_STEP_FAILED) && sc_run_fails_on(run, finding))
            return finding;
    }
    return NULL;
}

static void put_journey(xmlTextWriter *xml, const ScReport *report, const ScJourney *journey)
{
    const ScFinding *failure = failure_of(report->run, journey);
    g_autofree char *outcome = sc_wording_journey(journey);
    start_case(xml, "sitecheck.journeys", journey->title);
    put_attribute(xml, "file", journey->file);
    if (!journey->passed) {
        start(xml, failure != NULL ? "failure" : "skipped");
        put_attribute(xml, "message", failure != NULL ? failure->message : outcome);
        if (failure != NULL) {
            put_attribute(xml, "type", failure->rule);
            put_finding(xml, report, failure, false);
        }
        xmlTextWriterEndElement(xml);
    }
    xmlTextWriterEndElement(xml);
}

static void put_outcome(xmlTextWriter *xml, const ScReport *report)
{
    put_line(xml, "%s: %s.", sc_wording_verdict(report->verdict), report->outcome);
    if (report->states != NULL)
        put_line(xml, "%s", report->states);
    SC_EACH_POINTER (const ScOmission, omission, report->omissions)
        put_line(xml, "Not covered: %s", omission->text);
}

/* Without a case for the run itself, a CI system would show "no tests" where the site was down, and all green
 * where the run was cut short. */
static bool has_case_for_run(const ScRun *run)
{
    return run->pages->len == 0 || run->incomplete || sc_run_verdict(run) == SC_VERDICT_INCOMPLETE;
}

static bool is_error(const ScReport *report)
{
    return has_case_for_run(report->run) && report->verdict != SC_VERDICT_PASS;
}

static void put_case_for_run(xmlTextWriter *xml, const ScReport *report)
{
    bool is_empty = report->run->pages->len == 0;
    start_case(xml, "sitecheck", is_empty ? report->run->start_url : "The run is complete");
    start(xml, is_error(report) ? "error" : "skipped");
    put_attribute(xml, "message", is_empty ? "No page was checked" : "Not everything could be checked");
    put_outcome(xml, report);
    xmlTextWriterEndElement(xml);
    xmlTextWriterEndElement(xml);
}

/* Returns the number of failing pages. */
static unsigned put_totals(xmlTextWriter *xml, const ScReport *report)
{
    const ScRun *run = report->run;
    unsigned skipped = run->pages->len == 0 && report->verdict == SC_VERDICT_PASS;
    unsigned failures = 0;
    for (guint i = 0; i < run->pages->len; i++) {
        Outcome outcome = outcome_of(report, &report->pages[i]);
        failures += outcome.failures > 0;
        skipped += outcome.failures == 0 && outcome.unverified != NULL;
    }
    SC_EACH (const ScJourney, journey, run->journeys) {
        bool fails = failure_of(run, journey) != NULL;
        failures += fails;
        skipped += !fails && !journey->passed;
    }
    put_count(xml, "tests", run->pages->len + run->journeys->len + has_case_for_run(run));
    put_count(xml, "failures", failures);
    put_count(xml, "errors", is_error(report));
    put_count(xml, "skipped", skipped);
    xmlTextWriterWriteFormatAttribute(xml, (const xmlChar *)"time", "%lld.%03d",
                                      (long long)(run->duration_ms / 1000), (int)(run->duration_ms % 1000));
    return failures;
}

void sc_junit_write(const ScReport *report, FILE *out)
{
    xmlTextWriter *xml = xmlNewTextWriter(xmlOutputBufferCreateIO(write_bytes, NULL, out, NULL));
    xmlTextWriterSetIndent(xml, 1);
    xmlTextWriterStartDocument(xml, NULL, "UTF-8", NULL);
    start(xml, "testsuites");
    put_attribute(xml, "name", "sitecheck");
    put_totals(xml, report);
    start(xml, "testsuite");
    put_attribute(xml, "name", report->run->start_url);
    unsigned failures = put_totals(xml, report);
    for (guint i = 0; i < report->run->pages->len; i++)
        put_case(xml, report, &report->pages[i], MAX_FAILURE_TEXT_BYTES / MAX(failures, 1));
    SC_EACH (const ScJourney, journey, report->run->journeys)
        put_journey(xml, report, journey);
    if (has_case_for_run(report->run))
        put_case_for_run(xml, report);
    start(xml, "system-out");
    put_outcome(xml, report);
    xmlTextWriterEndDocument(xml);
    xmlFreeTextWriter(xml);
}
