#include "checks/condition.h"

#include "model/text.h"

/* A longer page with such a title is an article about the error. */
#define MAX_NOT_FOUND_CHARS 1500
#define NOT_FOUND \
    "((oops|sorry|error)\\W+)?(404(\\W+error)?|(404\\W+)?(th(e|is|at) )?((page|file|content|route) )?" \
    "(not found|(could not|couldn.t|cannot|can.t) be found|(does not|doesn.t) exist)(\\W+404)?)[.!)]?"
#define SEPARATOR "\\s[|·•–—-]\\s"

static bool lacks_blocked_script(const ScFacts *facts)
{
    SC_EACH (const ScResource, resource, facts->resources) {
        if (resource->kind == SC_RESOURCE_SCRIPT && resource->failure == SC_FAILURE_BLOCKED &&
            !resource->noise)
            return true;
    }
    return false;
}

const char *sc_condition_obstacle(const ScAuditSettings *settings, const ScFacts *facts)
{
    if (facts->challenged)
        return "A bot challenge answered in place of the page";
    if (sc_facts_rate_limited(facts))
        return facts->status == 429 ? "The site kept answering 429 (too many requests)"
                                    : "The site kept answering 429 (too many requests) for parts of the page";
    if (facts->status == 401 && !sc_credentials_is_empty(settings->site->credentials))
        return "The site refused the credentials (401)";
    if (facts->has_document && facts->status < 400 && !facts->drawn && lacks_blocked_script(facts))
        return "The page draws nothing without a script that --block-third-party blocks";
    return NULL;
}

static bool says_not_found(const ScFacts *facts)
{
    if (facts->text_length > MAX_NOT_FOUND_CHARS ||
        sc_text_matches(facts->url->path, "/(404|not-?found)(\\.html|/)?$"))
        return false;
    for (guint i = 0; i < facts->h1->len; i++) {
        if (sc_text_matches(facts->h1->pdata[i], "^" NOT_FOUND "$"))
            return true;
    }
    return sc_text_matches(facts->title, "(^|" SEPARATOR ")" NOT_FOUND "($|" SEPARATOR ")");
}

/* Vite sends a module's error to every open tab, but only a page that asked for the module has the fault. */
static bool overlay_is_another_pages(const ScFacts *facts)
{
    if (!sc_text_equal(facts->overlay_kind, "vite") || !facts->has_socket || facts->status >= 500)
        return false;
    SC_EACH (const ScResource, resource, facts->resources) {
        if (resource->own && resource->status >= 500)
            return false;
    }
    return facts->drawn;
}

ScCondition sc_condition_of(const ScAuditSettings *settings, const ScFacts *facts)
{
    if (facts->off_site)
        return SC_CONDITION_OFF_SITE;
    if (facts->failure == SC_FAILURE_BLOCKED ||
        (facts->status != 0 && facts->status == settings->unserved_status))
        return SC_CONDITION_NOT_REQUESTED;
    if (sc_condition_obstacle(settings, facts) != NULL)
        return SC_CONDITION_UNVERIFIED;
    if (facts->overlay != NULL && facts->status != 404 && !overlay_is_another_pages(facts))
        return SC_CONDITION_OVERLAY;
    if (facts->status >= 400)
        return SC_CONDITION_HTTP_ERROR;
    if (facts->failure != SC_FAILURE_NONE)
        return SC_CONDITION_LOAD_FAILED;
    if (!facts->has_document)
        return SC_CONDITION_FILE;
    if (facts->like_not_found || says_not_found(facts))
        return SC_CONDITION_SOFT_404;
    return facts->drawn ? SC_CONDITION_WORKING : SC_CONDITION_BLANK;
}
