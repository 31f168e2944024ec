/* Decides whether an action broke its page. */
#include "checks/press/press.h"

#include "checks/rules/failed_requests.h"
#include "model/text.h"

/* What a browser without a person, a camera or a screen refuses. */
#define REFUSED_TO_US \
    "^(NotAllowedError|AbortError|NotFoundError: Requested device|NotSupportedError|" \
    "GeolocationPositionError)|Permissions check failed|navigator\\.share|^ResizeObserver loop"

/* How a page fails that calls a script which we did not let it load. */
#define MISSING_GLOBAL \
    "^ReferenceError|^TypeError: window\\.\\S+ is not a|undefined \\(reading " \
    "'(push|track|identify|capture)'"

static bool has_thrown(const ScFacts *facts, const ScLogEntry *entry)
{
    if (facts == NULL)
        return false;
    g_autofree char *wanted = sc_text_fold_digits(entry->text);
    SC_EACH (const ScLogEntry, known, facts->log) {
        g_autofree char *text = sc_text_fold_digits(known->text);
        if (g_str_equal(text, wanted))
            return true;
    }
    return false;
}

static bool lacks_withheld(const ScAuditSettings *settings, const ScFacts *facts, bool only_scripts)
{
    SC_EACH (const ScResource, resource, facts->resources) {
        bool is_data = resource->kind == SC_RESOURCE_FETCH && !only_scripts && !resource->noise;
        if ((is_data || resource->kind == SC_RESOURCE_SCRIPT) &&
            sc_was_withheld(settings, resource->failure, resource->status))
            return true;
    }
    return false;
}

/* The session may have ended, which says nothing about the control. */
static bool was_refused(const ScFacts *facts)
{
    SC_EACH (const ScResource, resource, facts->resources) {
        if (resource->own && (resource->status == 401 || resource->status == 403 || resource->status == 429))
            return true;
    }
    return false;
}

static bool is_others_script(const ScAuditSettings *settings, const ScFacts *loaded, const char *source)
{
    g_autoptr(ScUrl) url = sc_url_parse(source);
    return url != NULL && !sc_site_owns(settings->site, url) && sc_resource_find(loaded, source) == NULL;
}

static const ScLogEntry *first_exception(const ScAuditSettings *settings, const ScFacts *loaded,
                                         const ScAttempt *attempt)
{
    SC_EACH (const ScLogEntry, entry, attempt->outcome.after->log) {
        bool misses_global =
            sc_text_matches(entry->text, MISSING_GLOBAL) && lacks_withheld(settings, loaded, true);
        bool is_old = has_thrown(attempt->outcome.idle, entry) || has_thrown(attempt->fresh_load, entry);
        if (entry->is_exception && !is_old && !misses_global &&
            !sc_text_matches(entry->text, REFUSED_TO_US) &&
            !is_others_script(settings, loaded, entry->source))
            return entry;
    }
    return NULL;
}

static char *failed_script(const ScAttempt *attempt)
{
    SC_EACH (const ScResource, resource, attempt->outcome.after->resources) {
        bool is_needed = resource->own && resource->kind == SC_RESOURCE_SCRIPT && !resource->forbidden;
        const ScResource *again =
            attempt->fresh_load != NULL ? sc_resource_find(attempt->fresh_load, resource->url) : NULL;
        g_autofree char *fault = is_needed ? sc_resource_fault(attempt->outcome.after, resource) : NULL;
        g_autofree char *old = again != NULL ? sc_resource_fault(attempt->fresh_load, again) : NULL;
        if (fault != NULL && old == NULL)
            return g_strdup_printf("needed the script %s, which %s", sc_url_text_local(resource->url), fault);
    }
    return NULL;
}

static const char *damage_of(const ScAuditSettings *settings, const ScFacts *loaded, const ScAttempt *attempt)
{
    const ScFacts *after = attempt->outcome.after;
    if (!after->has_document)
        return NULL;
    ScCondition condition = sc_condition_of(settings, after);
    bool is_emptied = after->text_length + after->structures == 0 && loaded->text_length > 0 &&
                      attempt->outcome.came.count == 0;
    /* A menu may take the content's place. */
    if ((condition == SC_CONDITION_BLANK &&
         (!after->drawn || (attempt->outcome.came.count == 0 && attempt->outcome.went.count > 0))) ||
        is_emptied)
        return "left the page blank";
    if (condition == SC_CONDITION_OVERLAY ||
        (condition == SC_CONDITION_ERROR_VIEW && attempt->outcome.went.count > 0))
        return "left only an error message on the page";
    return condition == SC_CONDITION_STUCK && attempt->outcome.went.count > 0
               ? "left the page loading for good"
               : NULL;
}

char *sc_attempt_failure(const ScAuditSettings *settings, const ScFacts *loaded, const ScAttempt *attempt,
                         const ScLogEntry **thrown)
{
    const ScOutcome *outcome = &attempt->outcome;
    const char *broken_address = sc_outcome_broken_address(outcome);
    *thrown = NULL;
    /* That page has a finding of its own. */
    if (attempt->fresh_load != NULL &&
        sc_condition_of(settings, attempt->fresh_load) != SC_CONDITION_WORKING && broken_address == NULL)
        return NULL;
    if ((outcome->hung || outcome->crashed) && !outcome->is_interrupted)
        return g_strdup(outcome->hung ? "hung the page" : "crashed the tab");
    if (broken_address != NULL &&
        (attempt->fresh_load == NULL || !sc_resource_find(attempt->fresh_load, broken_address)))
        return g_strdup_printf("asked for %s", sc_url_text_local(broken_address));
    if (outcome->failed_write != NULL)
        return g_strconcat("sent ", outcome->failed_write, NULL);
    if (outcome->after == NULL || was_refused(outcome->after) ||
        lacks_withheld(settings, outcome->after, false))
        return NULL;
    char *script = failed_script(attempt);
    if (script != NULL)
        return script;
    *thrown = first_exception(settings, loaded, attempt);
    return *thrown != NULL ? g_strconcat("threw ", (*thrown)->text, NULL)
                           : g_strdup(damage_of(settings, loaded, attempt));
}
