/* Rules on the other requests that a page makes. */
#include "checks/rules/failed_requests.h"

#include "model/known.h"
#include "model/text.h"

#include <string.h>

static bool is_same_request(const char *url, const ScResource *resource)
{
    return g_str_has_prefix(url, resource->url) && strchr("#", url[strlen(resource->url)]) != NULL;
}

/* The image and media rules report the files of their elements, and a lazy loader's dummy is never seen. */
static bool belongs_to_an_element(const ScCheck *check, const ScResource *resource)
{
    const ScFacts *facts = check->facts;
    if (check->condition != SC_CONDITION_WORKING)
        return false;
    SC_EACH (const ScImage, image, facts->images) {
        if (is_same_request(image->url, resource))
            return true;
    }
    static const char *const gatherers[] = {"candidates", "media", "dummies"};
    for (size_t i = 0; i < G_N_ELEMENTS(gatherers); i++) {
        SC_EACH (const ScElement, element, sc_facts_elements(facts, gatherers[i])) {
            if (is_same_request(element->text, resource))
                return true;
        }
    }
    return false;
}

static const char *rule_for(const ScCheck *check, const ScResource *resource)
{
    bool is_code = resource->kind == SC_RESOURCE_SCRIPT || resource->kind == SC_RESOURCE_STYLESHEET;
    if (is_code && sc_resource_is_ours(check, resource))
        return "resource/broken";
    return sc_resource_is_rejected(resource) ? "resource/rejected" : "resource/failed";
}

static void check_requests(const ScCheck *check)
{
    static const char *const nouns[] = {
        [SC_RESOURCE_IMAGE] = "Image",           [SC_RESOURCE_SCRIPT] = "Script",
        [SC_RESOURCE_STYLESHEET] = "Stylesheet", [SC_RESOURCE_FONT] = "Font",
        [SC_RESOURCE_FETCH] = "Request",         [SC_RESOURCE_FRAME] = "Frame",
        [SC_RESOURCE_MEDIA] = "Media file",
    };
    SC_EACH (const ScResource, resource, check->facts->resources) {
        g_autofree char *fault = g_str_equal(rule_for(check, resource), check->rule->id)
                                     ? sc_resource_fault(check->facts, resource)
                                     : NULL;
        if (fault == NULL || sc_resource_is_excused(check, resource) ||
            belongs_to_an_element(check, resource))
            continue;
        bool is_code = g_str_equal(check->rule->id, "resource/broken");
        /* One address serves all queries, and one that always fails must not excuse another. */
        g_autofree char *subject = sc_text_is_blank(resource->failed_query)
                                       ? g_strdup(resource->url)
                                       : g_strconcat(resource->url, "#", resource->failed_query, NULL);
        g_autofree char *clues = sc_resource_clues(check, resource);
        ScFinding evidence = {.subject = subject,
                              .clues = clues,
                              .lacks_a_file = is_code && sc_variant_is_loaded(check->facts->variant)};
        if (sc_check_emit(check, evidence, "%s %s", nouns[resource->kind], fault) && is_code)
            sc_check_remember(check, SC_BROKEN_FILES, resource->url);
    }
}

/* Those that the page was seen to request are judged by that request. */
static void await_unseen(const ScCheck *check, const char *gatherer, ScProbeKind kind, const char *noun)
{
    SC_EACH (const ScElement, file, sc_facts_elements(check->facts, gatherer)) {
        if (sc_resource_find(check->facts, file->text) == NULL)
            sc_check_await_file(check, file, kind, noun);
    }
}

static void check_code(const ScCheck *check)
{
    check_requests(check);
    await_unseen(check, "workers", SC_PROBE_MEDIA, "Worker's script");
}

static void check_other_files(const ScCheck *check)
{
    check_requests(check);
    await_unseen(check, "icons", SC_PROBE_ICON, "Icon");
    await_unseen(check, "manifests", SC_PROBE_MEDIA, "Manifest");
}

static void check_mixed_content(const ScCheck *check)
{
    SC_EACH_POINTER (const char, url, check->facts->mixed) {
        if (!sc_url_text_is_noise(url, check->settings->site->start))
            sc_check_emit(check, (ScFinding){.subject = url}, "Resource is loaded over http");
    }
}

const ScRule sc_resource_rules[] = {
    SC_RULE(
        "resource/broken", ERROR, "Broken script or stylesheet",
        "One of the site's own scripts, workers or stylesheets failed, or an SPA fallback answered it with "
        "HTML.",
        "Add the file to the build, or correct its address. An old hashed name means that the HTML is stale.",
        .needs = SC_NEEDS_LOG, .reads = {"images", "candidates", "media", "workers"}, .page = check_code),
    SC_RULE("resource/failed", WARNING, "Failed request",
            "Any other request failed: a fetch, font, CSS image, frame, icon, manifest or third-party file. "
            "Also a font that cannot be decoded, and a GraphQL answer with errors, whatever its status. Not "
            "one that the page aborted, nor /favicon.ico.",
            "Correct the address, or fix or remove the service behind it.", .needs = SC_NEEDS_LOG,
            .gate = SC_GATE_ERROR_IF_OWN,
            .reads = {"images", "candidates", "media", "dummies", "icons", "manifests"},
            .page = check_other_files),
    SC_RULE("resource/rejected", INFO, "Request rejected",
            "A fetch or XHR got a 4xx, which apps often expect.",
            "Nothing, if the app expects it. Otherwise correct the request.", .needs = SC_NEEDS_LOG,
            .reads = {"images", "candidates", "media"}, .page = check_requests),
    SC_RULE("security/mixed-content", WARNING, "Mixed content",
            "An https page loads, or tries to load, a resource over http.", "Load it over https.",
            .gate = SC_GATE_ERROR, .page = check_mixed_content),
    {0},
};
