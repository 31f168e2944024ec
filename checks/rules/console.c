/* Rules on what a page logs and throws. */
#include "checks/rules/failed_requests.h"

#include "model/text.h"

#include <string.h>

/* Frameworks log an error that they then throw, and React adds a second message about it. */
static bool repeats_another(const ScFacts *facts, const ScLogEntry *entry)
{
    if (entry->is_exception)
        return false;
    SC_EACH (const ScLogEntry, other, facts->log) {
        if (other != entry && (g_str_has_prefix(entry->text, "The above error occurred in") ||
                               (other->is_exception && strstr(entry->text, other->text) != NULL)))
            return true;
    }
    return false;
}

/* What a script says of an answer that it cannot use, where a folder has no function to give one. */
static bool blames_unserved_request(const ScCheck *check, const ScLogEntry *entry)
{
    SC_EACH (const ScResource, resource, check->facts->resources) {
        if (resource->kind == SC_RESOURCE_FETCH && !resource->noise && resource->status != 0 &&
            resource->status == check->settings->unserved_status)
            return sc_text_matches(entry->text, "^Error\\b|\\bJSON\\b|\\b501\\b");
    }
    return false;
}

/* Several files that start to throw at once have lost something that they all rely on. */
static char *clues_of(const ScCheck *check, const ScLogEntry *entry)
{
    if (!entry->is_exception)
        return g_strdup(
            sc_text_matches(entry->text, "^(?-i:\\w*Error)\\b") ? SC_CLUE_EXPLAINS(SC_ERROR_CAUGHT) : NULL);
    GString *clues = g_string_new(SC_CLUE_EXPLAINS(SC_SCRIPT_STOPPED));
    if (sc_text_matches(entry->text, SC_LACKS_CODE))
        g_string_append(clues, SC_CLUE_FOLLOWS(SC_SCRIPT_MISSING));
    if (entry->source != NULL && sc_resource_find(check->facts, entry->source) != NULL &&
        sc_variant_is_loaded(check->facts->variant))
        g_string_append_printf(clues, SC_CLUE_ALIKE("throws on %s"), check->page->url);
    return g_string_free(clues, FALSE);
}

static void check_log(const ScCheck *check)
{
    bool exceptions = g_str_equal(check->rule->id, "console/exception");
    SC_EACH (const ScLogEntry, entry, check->facts->log) {
        if (entry->is_exception != exceptions || repeats_another(check->facts, entry) ||
            sc_log_entry_echoes_request(check->facts, entry) || blames_unserved_request(check, entry))
            continue;
        g_autofree char *source = entry->source != NULL && entry->line > 0
                                      ? g_strdup_printf("%s:%d", entry->source, entry->line)
                                      : g_strdup(entry->source);
        g_autofree char *clues = clues_of(check, entry);
        sc_check_emit(
            check,
            (ScFinding){.subject = entry->text, .source = source, .stack = entry->stack, .clues = clues},
            "%s: %s", exceptions ? "Uncaught exception" : "Console error", entry->text);
    }
}

static void remember_throws(const ScCheck *check)
{
    SC_EACH (const ScThrow, thrown, check->facts->throws) {
        sc_check_remember(check, SC_THROWS, thrown->message);
        sc_check_remember(check, SC_THROWS, thrown->code);
    }
}

const ScRule sc_console_rules[] = {
    SC_RULE("console/error", WARNING, "Console error",
            "The page called console.error, or the browser logged an error such as a CSP violation.",
            "Open the page with the developer tools, and start at the source line given.",
            .needs = SC_NEEDS_LOG, .reads = {"images"}, .subject_is_message = true, .subject_is_code = true,
            .page = check_log),
    SC_RULE("console/exception", WARNING, "Uncaught exception",
            "An exception or a promise's rejection was not caught.", "Fix the code at the source line given.",
            .needs = SC_NEEDS_LOG, .gate = SC_GATE_ERROR, .reads = {"images"}, .subject_is_message = true,
            .subject_is_code = true, .page = check_log, .remember = remember_throws),
    {0},
};
