#include "checks/check.h"

#include "model/text.h"

#include <string.h>

#define MAX_MESSAGE_CHARS 700

/* Gives `evidence` its severity and its message, which the caller frees. */
G_GNUC_PRINTF(2, 0) static char *complete(ScFinding *evidence, const char *format, va_list arguments)
{
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    char *message = g_strdelimit(sc_text_clip(text, MAX_MESSAGE_CHARS), "\r\n\t", ' ');
    evidence->message = message;
    evidence->severity =
        evidence->is_note ? SC_SEVERITY_INFO : MAX(sc_rule_of(evidence)->severity, evidence->severity);
    return message;
}

char *sc_finding_parts(const ScFinding *finding)
{
    if (finding->parts != NULL)
        return g_strdup(finding->parts);
    /* Which press comes upon a fault first, and so at which width, says nothing about that fault. */
    bool has_width = finding->variant.viewport != NULL &&
                     (finding->variant.steps == NULL || sc_rule_of(finding)->pass != 0);
    bool has_subject = finding->subject != NULL && !g_str_equal(finding->subject, finding->page);
    return g_strdelimit(g_strjoin(" ", has_width ? finding->variant.viewport : "", finding->message,
                                  has_subject ? finding->subject : "", NULL),
                        "\n\t", ' ');
}

ScFinding *sc_finding_listed(ScRun *run, guint first, const ScFinding *finding)
{
    const char *page = sc_run_intern(run, finding->page);
    const char *subject = sc_run_intern(run, finding->subject);
    for (guint i = first; i < run->findings->len; i++) {
        ScFinding *listed = &g_array_index(run->findings, ScFinding, i);
        if (listed->page == page && (subject == NULL || listed->subject == subject) &&
            g_str_equal(listed->rule, finding->rule) && g_strcmp0(listed->elements, finding->elements) == 0)
            return listed;
    }
    return NULL;
}

/* A second fault with the same subject is not listed, so accepting the first must not excuse it unseen. */
static void add_parts(ScRun *run, ScFinding *listed, const ScFinding *repeat)
{
    if (listed->is_on_reference != repeat->is_on_reference ||
        !sc_trail_equal(listed->variant.steps, repeat->variant.steps) ||
        (repeat->parts == NULL && !sc_text_equal(listed->variant.viewport, repeat->variant.viewport)))
        return;
    g_autofree char *known = sc_finding_parts(listed);
    g_autofree char *more = sc_finding_parts(repeat);
    g_autofree char *both = g_strjoin("\n", known, more, NULL);
    if (strstr(known, more) == NULL)
        listed->parts = sc_run_intern(run, both);
}

bool sc_finding_list(ScRun *run, guint first, const ScFinding *finding)
{
    ScFinding *listed = sc_finding_listed(run, first, finding);
    if (listed != NULL)
        add_parts(run, listed, finding);
    else
        sc_run_add_finding(run, finding);
    return listed == NULL;
}

bool sc_check_emit(const ScCheck *check, ScFinding evidence, const char *format, ...)
{
    evidence.rule = evidence.rule != NULL ? evidence.rule : check->rule->id;
    va_list arguments;
    va_start(arguments, format);
    G_GNUC_UNUSED g_autofree char *message = complete(&evidence, format, arguments);
    va_end(arguments);
    evidence.page = check->page->url;
    if (sc_variant_is_loaded(evidence.variant))
        evidence.variant = check->facts->variant;
    return check->found != NULL ? sc_finding_list(check->found, 0, &evidence)
                                : sc_finding_list(check->run, check->page->first_finding, &evidence);
}

bool sc_check_excuse(const ScCheck *check, const char *element, const char *excuse)
{
    if (excuse != NULL && check->settings->on_excuse != NULL)
        check->settings->on_excuse(check->page->url, element, excuse, check->settings->data);
    return excuse != NULL;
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

void sc_check_note_lost_facts(const ScCheck *check, const ScFacts *facts)
{
    check->run->incomplete |= facts->failed->len > 0;
    for (guint i = 0; i < facts->failed->len; i++)
        sc_run_add_gap(check->run,
                       "On some pages \"%s\" could not be read, so the rules that need it were left out; "
                       "--verbose says why.",
                       (const char *)facts->failed->pdata[i]);
}

bool sc_check_has_facts(const ScCheck *check, const ScFacts *facts)
{
    /* Any rule may read these without saying so, and would take their absence for a fault. */
    if (sc_facts_lost(facts, "head") || sc_facts_lost(facts, "content"))
        return false;
    for (int i = 0; i < SC_MAX_RULE_GATHERERS && check->rule->reads[i] != NULL; i++) {
        if (sc_facts_get(facts, check->rule->reads[i]) == NULL)
            return false;
    }
    return true;
}

GPtrArray *sc_check_pages_sharing(const ScCheck *check, ScTraitFunc trait_of)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) shared = g_hash_table_new(NULL, NULL);
    SC_EACH_POINTER (const ScPage, page, check->run->pages) {
        gpointer trait = (gpointer)trait_of(check, page);
        if (trait != NULL && !g_hash_table_add(seen, trait))
            g_hash_table_add(shared, trait);
    }
    GPtrArray *pages = g_ptr_array_new();
    SC_EACH_POINTER (ScPage, page, check->run->pages) {
        if (g_hash_table_contains(shared, trait_of(check, page)))
            g_ptr_array_add(pages, page);
    }
    return pages;
}

void sc_rule_emit(ScRun *run, const char *rule, ScFinding evidence, const char *format, ...)
{
    evidence.rule = rule;
    va_list arguments;
    va_start(arguments, format);
    G_GNUC_UNUSED g_autofree char *message = complete(&evidence, format, arguments);
    va_end(arguments);
    sc_run_add_finding(run, &evidence);
}
