#include "checks/rule.h"

#include "checks/registry.h"
#include "model/text.h"

#define MAX_MESSAGE_CHARS 700

static void add(ScRun *run, ScFinding finding, const char *message)
{
    g_autofree char *clipped = sc_text_clip(message, MAX_MESSAGE_CHARS);
    finding.message = g_strdelimit(clipped, "\r\n\t", ' ');
    finding.severity = sc_rule_find(finding.rule)->severity;
    sc_run_add_finding(run, &finding);
}

void sc_check_emit(const ScCheck *check, ScFinding evidence, const char *format, ...)
{
    evidence.rule =
        sc_run_intern_verbatim(check->run, evidence.rule != NULL ? evidence.rule : check->rule->id);
    evidence.subject = sc_run_intern(check->run, evidence.subject);
    evidence.page = check->page;
    for (guint i = check->first_finding; i < check->run->findings->len; i++) {
        const ScFinding *earlier = &g_array_index(check->run->findings, ScFinding, i);
        if (earlier->rule == evidence.rule && earlier->subject == evidence.subject)
            return;
    }
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    add(check->run, evidence, message);
}

void sc_rule_emit(ScRun *run, const char *rule, ScFinding evidence, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    evidence.rule = rule;
    add(run, evidence, message);
}
