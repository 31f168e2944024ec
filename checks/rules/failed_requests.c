#include "checks/rules/failed_requests.h"

#include "model/text.h"

#include <string.h>

#define MIN_NAMED_PATH_CHARS 6

static bool mentions(const ScLogEntry *entry, const ScResource *resource)
{
    return sc_text_equal(entry->source, resource->url) || strstr(entry->text, resource->url) != NULL;
}

/* A script that is served with the wrong type may still run; only the console knows. */
static bool was_refused_for_its_type(const ScFacts *facts, const ScResource *resource)
{
    SC_EACH (const ScLogEntry, entry, facts->log) {
        bool is_refusal = entry->from_browser
                              ? strstr(entry->text, "MIME type") != NULL
                              : resource->is_html && g_str_has_prefix(entry->text, "SyntaxError");
        if (is_refusal && mentions(entry, resource))
            return true;
    }
    return resource->is_html && facts->log_overflowed;
}

static bool fails_integrity_check(const ScFacts *facts, const ScResource *resource)
{
    SC_EACH (const ScLogEntry, entry, facts->log) {
        if (entry->from_browser && strstr(entry->text, "'integrity' attribute") != NULL &&
            strstr(entry->text, resource->url) != NULL)
            return true;
    }
    return false;
}

char *sc_resource_fault(const ScFacts *facts, const ScResource *resource)
{
    if (resource->failed_query != NULL && resource->status < 500)
        return g_strdup("was answered with GraphQL errors");
    if (resource->status >= 400)
        return g_strdup_printf("returned %d", resource->status);
    if (resource->failure != SC_FAILURE_NONE)
        return g_strdup_printf("failed to load (%s)",
                               resource->reason != NULL ? resource->reason : "blocked");
    ScResourceKind kind = resource->kind;
    bool is_code = kind == SC_RESOURCE_SCRIPT || kind == SC_RESOURCE_STYLESHEET;
    if (is_code && fails_integrity_check(facts, resource))
        return g_strdup("does not match its integrity attribute");
    bool is_mistyped = resource->is_mistyped && !facts->quirks_mode && resource->status != 204;
    if (is_mistyped || (is_code && was_refused_for_its_type(facts, resource)))
        return g_strdup(resource->is_html ? "is answered with an HTML page"
                                          : "is served with the wrong Content-Type");
    bool cannot_be_html =
        kind == SC_RESOURCE_STYLESHEET || kind == SC_RESOURCE_IMAGE || kind == SC_RESOURCE_FONT;
    if (resource->status == 204)
        return NULL;
    if (resource->is_html && cannot_be_html)
        return g_strdup("is answered with an HTML page");
    return resource->is_corrupt ? g_strdup("cannot be decoded") : NULL;
}

/* Whether the page is https, and asked for `url` over http. */
static bool is_mixed(const ScFacts *facts, const char *url)
{
    /* Chromium asks for an insecure image over https instead. */
    const char *address = strchr(url, ':');
    SC_EACH_POINTER (const char, mixed, facts->mixed) {
        if (sc_text_equal(strchr(mixed, ':'), address))
            return true;
    }
    return false;
}

bool sc_resource_is_ours(const ScCheck *check, const ScResource *resource)
{
    g_autoptr(ScUrl) url = resource->own ? NULL : sc_url_parse(resource->url);
    return resource->own || sc_url_belongs_to(url, check->settings->production);
}

bool sc_resource_is_rejected(const ScResource *resource)
{
    return resource->kind == SC_RESOURCE_FETCH && resource->status >= 400 && resource->status < 500 &&
           resource->failed_query == NULL;
}

bool sc_resource_is_excused(const ScCheck *check, const ScResource *resource)
{
    return resource->noise || resource->forbidden ||
           sc_was_withheld(check->settings, resource->failure, resource->status) ||
           is_mixed(check->facts, resource->url);
}

static bool echoes(const ScLogEntry *entry, const ScResource *resource)
{
    const char *path = sc_url_text_local(resource->url);
    bool is_withheld = resource->noise || resource->failure == SC_FAILURE_BLOCKED;
    /* The CSP's complaint is the one finding about what it blocked. */
    if (entry->from_browser)
        return (!resource->forbidden || resource->noise) && mentions(entry, resource);
    if (resource->kind == SC_RESOURCE_FETCH)
        return (resource->failure != SC_FAILURE_NONE &&
                sc_text_matches(entry->text, "Failed to fetch|Network ?Error"));
    if (mentions(entry, resource) ||
        (strlen(path) >= MIN_NAMED_PATH_CHARS && strstr(entry->text, path) != NULL))
        return true;
    return resource->kind == SC_RESOURCE_SCRIPT &&
           (sc_text_matches(entry->text, "dynamically imported module|ChunkLoadError") ||
            (is_withheld && sc_text_matches(entry->text, "^ReferenceError: \\S+ is not defined")));
}

static bool echoes_unseen_request(const ScFacts *facts, const ScLogEntry *entry)
{
    SC_EACH (const ScElement, worker, sc_facts_elements(facts, "workers")) {
        bool is_named =
            sc_text_equal(entry->source, worker->text) || strstr(entry->text, worker->text) != NULL;
        if (is_named ? sc_text_matches(entry->text, "bad HTTP response code|MIME type \\('text/html|"
                                                    "Unexpected token '<'|HTTP status: [45]")
                     : g_str_equal(entry->text, "Failed to fetch a worker script."))
            return true;
    }
    return entry->from_browser && sc_facts_elements(facts, "symbols")->len > 0 &&
           sc_text_matches(entry->text, "^Unsafe attempt to load URL \\S+\\.svg");
}

bool sc_log_entry_echoes_request(const ScFacts *facts, const ScLogEntry *entry)
{
    if (echoes_unseen_request(facts, entry))
        return true;
    SC_EACH (const ScResource, resource, facts->resources) {
        g_autofree char *fault = sc_resource_fault(facts, resource);
        if (fault != NULL && echoes(entry, resource))
            return true;
    }
    SC_EACH (const ScImage, image, facts->images) {
        if (entry->from_browser && image->failed && !g_str_has_prefix(image->url, "http") &&
            strstr(entry->text, image->url) != NULL)
            return true;
    }
    return false;
}

void sc_check_await_file(const ScCheck *check, const ScElement *element, ScProbeKind kind, const char *noun)
{
    const ScResource *resource = sc_resource_find(check->facts, element->text);
    g_autoptr(ScUrl) url = sc_url_parse(element->text);
    if (url == NULL || (resource != NULL && sc_resource_is_excused(check, resource)) ||
        is_mixed(check->facts, url->href))
        return;
    g_autoptr(ScUrl) on_site = sc_check_url_on_site(check, url);
    sc_check_await(check, &(ScPendingCheck){kind, noun, url, on_site, false, element->selector, NULL});
}

static bool has_working_file(const ScFacts *facts, const char *folder)
{
    SC_EACH (const ScResource, resource, facts->resources) {
        if (!g_str_has_prefix(resource->url, folder))
            continue;
        g_autofree char *fault = sc_resource_fault(facts, resource);
        if (fault == NULL)
            return true;
    }
    return false;
}

char *sc_resource_clues(const ScCheck *check, const ScResource *resource)
{
    g_autoptr(ScUrl) url = sc_url_parse(resource->url);
    if (url == NULL)
        return NULL;
    GString *clues = g_string_new(NULL);
    if (resource->kind == SC_RESOURCE_SCRIPT)
        g_string_append(clues, SC_CLUE_EXPLAINS(SC_SCRIPT_MISSING));
    if (resource->kind == SC_RESOURCE_SCRIPT && sc_resource_is_ours(check, resource))
        g_string_append(clues, SC_CLUE_EXPLAINS(SC_SCRIPT_STOPPED));
    if (resource->kind == SC_RESOURCE_FETCH && sc_resource_is_ours(check, resource))
        g_string_append(clues, SC_CLUE_EXPLAINS(SC_REQUEST_FAILED));
    const char *name = strrchr(url->path, '/') + 1;
    g_autofree char *folder = g_strdup_printf("%s%.*s", url->origin, (int)(name - url->path), url->path);
    /* The browser tries each format of a font in turn. */
    if (resource->kind == SC_RESOURCE_FONT && strchr(name, '.') != NULL)
        g_string_append_printf(clues, SC_CLUE_SAME("font %s%.*s"), folder, (int)strcspn(name, "."), name);
    if (name > url->path + 1 && !has_working_file(check->facts, folder))
        g_string_append_printf(clues, SC_CLUE_ALIKE("folder %s %d"), folder, resource->status);
    return g_string_free(clues, clues->len == 0);
}
