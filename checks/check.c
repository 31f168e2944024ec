#include "checks/check.h"

#include "checks/registry.h"
#include "model/text.h"

#include <string.h>

#define MAX_MESSAGE_CHARS 700

G_GNUC_PRINTF(1, 0) static char *message_line(const char *format, va_list arguments)
{
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    return g_strdelimit(sc_text_clip(message, MAX_MESSAGE_CHARS), "\r\n\t", ' ');
}

static void add(ScRun *run, ScFinding finding)
{
    finding.severity = sc_rule_find(finding.rule)->severity;
    sc_run_add_finding(run, &finding);
}

static ScFinding *find(const ScCheck *check, const char *rule, const char *subject)
{
    subject = sc_run_intern(check->run, subject);
    for (guint i = check->page->first_finding; i < check->run->findings->len; i++) {
        ScFinding *found = &g_array_index(check->run->findings, ScFinding, i);
        if (found->page == check->page->url && (subject == NULL || found->subject == subject) &&
            g_str_equal(found->rule, rule))
            return found;
    }
    return NULL;
}

bool sc_check_found(const ScCheck *check, const char *rule, const char *subject)
{
    return find(check, rule, subject) != NULL;
}

/* A second fault with the same subject is not listed, so accepting the first must not excuse it unseen. */
static void add_parts(ScRun *run, ScFinding *listed, const ScFinding *repeat)
{
    if (listed->state != repeat->state || !sc_trail_equal(listed->variant.steps, repeat->variant.steps) ||
        (repeat->parts == NULL && !sc_text_equal(listed->variant.viewport, repeat->variant.viewport)))
        return;
    g_autofree char *known = sc_finding_parts(listed);
    g_autofree char *more = sc_finding_parts(repeat);
    g_autofree char *both = strstr(known, more) == NULL ? g_strjoin("\n", known, more, NULL) : NULL;
    if (both != NULL)
        listed->parts = sc_run_intern(run, both);
}

ScFinding *sc_check_emit(const ScCheck *check, ScFinding evidence, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = message_line(format, arguments);
    va_end(arguments);
    evidence.message = message;
    evidence.rule = evidence.rule != NULL ? evidence.rule : check->rule->id;
    evidence.page = check->page->url;
    if (sc_variant_is_loaded(evidence.variant))
        evidence.variant = check->facts->variant;
    ScFinding *listed = find(check, evidence.rule, evidence.subject);
    if (listed != NULL) {
        add_parts(check->run, listed, &evidence);
        return NULL;
    }
    add(check->run, evidence);
    return &g_array_index(check->run->findings, ScFinding, check->run->findings->len - 1);
}

void sc_finding_make_note(ScFinding *finding)
{
    if (finding != NULL)
        finding->severity = SC_SEVERITY_INFO;
}

void *sc_check_analysis(const ScCheck *check, const char *name, void *(*analyse)(const ScCheck *check),
                        GDestroyNotify free_func)
{
    if (g_datalist_get_data(check->analyses, name) == NULL)
        g_datalist_set_data_full(check->analyses, name, analyse(check), free_func);
    return g_datalist_get_data(check->analyses, name);
}

void sc_check_remember(const ScCheck *check, const char *name, const char *text)
{
    g_ptr_array_add(sc_run_remember(check->run, check->page, name),
                    (gpointer)sc_run_intern(check->run, text));
}

bool sc_check_has_facts(const ScCheck *check, const ScFacts *facts)
{
    for (int i = 0; i < SC_MAX_RULE_GATHERERS && check->rule->reads[i] != NULL; i++) {
        if (sc_facts_get(facts, check->rule->reads[i]) == NULL)
            return false;
    }
    return true;
}

GPtrArray *sc_check_pages_sharing(const ScCheck *check, ScTraitFunc trait_of)
{
    const GPtrArray *all = check->run->pages;
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) shared = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < all->len; i++) {
        gpointer trait = (gpointer)trait_of(check, all->pdata[i]);
        if (trait != NULL && !g_hash_table_add(seen, trait))
            g_hash_table_add(shared, trait);
    }
    GPtrArray *pages = g_ptr_array_new();
    for (guint i = 0; i < all->len; i++) {
        if (g_hash_table_contains(shared, trait_of(check, all->pdata[i])))
            g_ptr_array_add(pages, all->pdata[i]);
    }
    return pages;
}

void sc_rule_emit(ScRun *run, const char *rule, ScFinding evidence, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = message_line(format, arguments);
    va_end(arguments);
    evidence.rule = rule;
    evidence.message = message;
    add(run, evidence);
}
