#include "checks/press/failure.h"

#include "checks/condition.h"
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
        bool is_withheld = resource->failure == SC_FAILURE_BLOCKED ||
                           (resource->status != 0 && resource->status == settings->unserved_status);
        if (is_withheld && (resource->kind == SC_RESOURCE_SCRIPT ||
                            (resource->kind == SC_RESOURCE_FETCH && !only_scripts && !resource->noise)))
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
                                         const ScPress *press)
{
    SC_EACH (const ScLogEntry, entry, press->after->log) {
        bool misses_global =
            sc_text_matches(entry->text, MISSING_GLOBAL) && lacks_withheld(settings, loaded, true);
        bool is_old = has_thrown(press->idle, entry) || has_thrown(press->afresh, entry);
        if (entry->is_exception && !is_old && !misses_global &&
            !sc_text_matches(entry->text, REFUSED_TO_US) &&
            !is_others_script(settings, loaded, entry->source))
            return entry;
    }
    return NULL;
}

static char *failed_script(const ScPress *press)
{
    SC_EACH (const ScResource, resource, press->after->resources) {
        bool is_needed = resource->own && resource->kind == SC_RESOURCE_SCRIPT && !resource->forbidden;
        const ScResource *again =
            press->afresh != NULL ? sc_resource_find(press->afresh, resource->url) : NULL;
        g_autofree char *fault = is_needed ? sc_resource_fault(press->after, resource) : NULL;
        g_autofree char *old = again != NULL ? sc_resource_fault(press->afresh, again) : NULL;
        if (fault != NULL && old == NULL)
            return g_strdup_printf("needed the script %s, which %s", sc_url_text_local(resource->url), fault);
    }
    return NULL;
}

static const char *ruin_of(const ScAuditSettings *settings, const ScFacts *loaded, const ScPress *press)
{
    const ScFacts *after = press->after;
    if (!after->has_document)
        return NULL;
    ScCondition condition = sc_condition_of(settings, after);
    bool is_emptied =
        after->text_length + after->structures == 0 && loaded->text_length > 0 && press->came == 0;
    /* A menu may take the content's place. */
    if ((condition == SC_CONDITION_BLANK && (!after->drawn || (press->came == 0 && press->went > 0))) ||
        is_emptied)
        return "left the page blank";
    if (condition == SC_CONDITION_OVERLAY || (condition == SC_CONDITION_ERROR_VIEW && press->went > 0))
        return "left only an error message on the page";
    return condition == SC_CONDITION_STUCK && press->went > 0 ? "left the page loading for good" : NULL;
}

char *sc_press_failure(const ScAuditSettings *settings, const ScFacts *loaded, const ScPress *press,
                       const ScLogEntry **thrown)
{
    *thrown = NULL;
    /* That page has a finding of its own. */
    if (press->afresh != NULL && sc_condition_of(settings, press->afresh) != SC_CONDITION_WORKING &&
        press->mistake == NULL)
        return NULL;
    if ((press->hung || press->crashed) && !press->held)
        return g_strdup(press->hung ? "hung the page" : "crashed the tab");
    if (press->mistake != NULL && (press->afresh == NULL || !sc_resource_find(press->afresh, press->mistake)))
        return g_strdup_printf("asked for %s", sc_url_text_local(press->mistake));
    if (press->failed_write != NULL)
        return g_strconcat("sent ", press->failed_write, NULL);
    if (press->after == NULL || was_refused(press->after) || lacks_withheld(settings, press->after, false))
        return NULL;
    char *script = failed_script(press);
    if (script != NULL)
        return script;
    *thrown = first_exception(settings, loaded, press);
    return *thrown != NULL ? g_strconcat("threw ", (*thrown)->text, NULL)
                           : g_strdup(ruin_of(settings, loaded, press));
}
