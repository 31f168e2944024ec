#include "checks/condition.h"

#include "model/known.h"
#include "model/record/record.h"
#include "model/text.h"
#include "model/words.h"

/* A longer page with such a title is an article about the error. */
#define MAX_NOT_FOUND_CHARS 1500
#define NOT_FOUND "((<apology>|error)\\W+)?(404(\\W+error)?|(404\\W+)?<notFoundHeading>(\\W+404)?)[.!)]?"
#define SEPARATOR "\\s[|·•–—-]\\s"

bool sc_was_withheld(const ScAuditSettings *settings, ScFailure failure, int status)
{
    return failure == SC_FAILURE_BLOCKED || (status != 0 && status == settings->unserved_status);
}

/* Whether a write that we held back could be why the page has not drawn. Not if the page lacks its own script
 * or data, since it may then be blank whatever it is allowed to send. */
static bool may_await_held_write(const ScFacts *facts)
{
    bool is_held = false;
    SC_EACH (const ScHeldWrite, write, facts->held)
        is_held |= !write->is_harmless_to_hold;
    SC_EACH (const ScResource, resource, facts->resources) {
        bool is_broken = resource->kind == SC_RESOURCE_SCRIPT
                             ? resource->status >= 400 || resource->is_html
                             : resource->kind == SC_RESOURCE_FETCH && resource->status >= 500;
        if (!is_held || (resource->own && is_broken))
            return false;
    }
    return is_held;
}

void sc_held_writes_compare(ScFacts *preview, const ScFacts *reference)
{
    for (guint i = 0; i < preview->held->len; i++) {
        SC_EACH (const ScHeldWrite, theirs, reference->held) {
            if (g_str_equal(g_array_index(preview->held, ScHeldWrite, i).name, theirs->name))
                sc_record_set(preview, cJSON_CreateTrue(), "held/%u/harmless", i);
        }
    }
}

static bool lacks_blocked_script(const ScFacts *facts)
{
    SC_EACH (const ScResource, resource, facts->resources) {
        if (resource->kind == SC_RESOURCE_SCRIPT && resource->failure == SC_FAILURE_BLOCKED &&
            !resource->noise)
            return true;
    }
    return false;
}

static bool has_broken_script_or_data(const ScFacts *facts)
{
    SC_EACH (const ScLogEntry, entry, facts->log) {
        if (entry->is_exception)
            return true;
    }
    SC_EACH (const ScResource, resource, facts->resources) {
        bool is_needed = resource->kind == SC_RESOURCE_FETCH || resource->kind == SC_RESOURCE_SCRIPT;
        /* An app that asks who is signed in expects a 4xx. */
        int least_status = resource->kind == SC_RESOURCE_FETCH ? 500 : 400;
        bool is_excused = resource->noise || (resource->is_held && !may_await_held_write(facts));
        if (is_needed && resource->own && !is_excused &&
            (resource->status >= least_status || resource->failure != SC_FAILURE_NONE))
            return true;
    }
    return false;
}

static bool has_empty_content_area(const ScFacts *facts)
{
    return facts->view.vacancy == SC_VACANCY_FRAMED ||
           (facts->view.vacancy == SC_VACANCY_POSSIBLE && has_broken_script_or_data(facts));
}

static bool is_withheld(const ScAuditSettings *settings, const ScResource *resource)
{
    return !resource->is_held && sc_was_withheld(settings, resource->failure, resource->status);
}

static bool is_refused(const ScResource *resource)
{
    return resource->kind == SC_RESOURCE_FETCH &&
           (resource->status == 401 || resource->status == 403 || resource->status == 429);
}

/* The request, refused to us or withheld by us, for lack of which the page shows a spinner, an error or
 * no content. */
static const ScResource *denied_request(const ScAuditSettings *settings, const ScFacts *facts)
{
    if (!facts->has_document || facts->status >= 400 || facts->overlay != NULL || settings->status_only)
        return NULL;
    const ScResource *cause = sc_error_view_cause(facts);
    if (!facts->view.loading && !has_empty_content_area(facts))
        return cause != NULL && (is_refused(cause) || is_withheld(settings, cause)) ? cause : NULL;
    SC_EACH (const ScResource, resource, facts->resources) {
        bool is_needed = resource->kind == SC_RESOURCE_FETCH || resource->kind == SC_RESOURCE_SCRIPT;
        if (is_needed && !resource->noise && (is_refused(resource) || is_withheld(settings, resource)))
            return resource;
    }
    return NULL;
}

static bool says_not_found(const ScFacts *facts)
{
    if (facts->text_length > MAX_NOT_FOUND_CHARS ||
        (facts->among_real_404s && facts->view.prose >= SC_ARTICLE_CHARS) ||
        sc_text_matches(facts->url->path, "/(404|not-?found)(\\.html|/)?$"))
        return false;
    for (guint i = 0; i < facts->h1->len; i++) {
        if (sc_words_match(facts->h1->pdata[i], "^" NOT_FOUND "$"))
            return true;
    }
    return sc_words_match(facts->title, "(^|" SEPARATOR ")" NOT_FOUND "($|" SEPARATOR ")");
}

/* Vite sends a module's error to every open tab, but only a page that asked for the module has the fault. */
static bool overlay_is_another_pages(const ScFacts *facts)
{
    if (!sc_text_equal(facts->overlay_kind, "vite") || facts->socket_url == NULL || facts->status >= 500)
        return false;
    SC_EACH (const ScResource, resource, facts->resources) {
        if (resource->own && resource->status >= 500)
            return false;
    }
    return facts->drawn;
}

static ScCondition condition_of_view(const ScAuditSettings *settings, const ScFacts *facts)
{
    bool is_not_found = facts->like_not_found || says_not_found(facts);
    const ScResource *denied = denied_request(settings, facts);
    if (denied != NULL && is_withheld(settings, denied))
        return SC_CONDITION_NOT_REQUESTED;
    /* An inventory lists a page whatever it shows. */
    if (!settings->status_only && denied == NULL) {
        if (facts->view.loading)
            return SC_CONDITION_STUCK;
        /* An app that is down shows the same for a made-up address, so only a 4xx leaves it a dead route. */
        const ScResource *cause = sc_error_view_cause(facts);
        bool is_dead_route = is_not_found && cause != NULL && cause->status / 100 == 4;
        if (!is_dead_route &&
            (cause != NULL || sc_error_view_is_worded(facts) || sc_error_view_is_default_page(facts)))
            return SC_CONDITION_ERROR_VIEW;
    }
    if (is_not_found)
        return SC_CONDITION_SOFT_404;
    bool is_vacant = !settings->status_only && denied == NULL && has_empty_content_area(facts);
    return facts->drawn && !is_vacant ? SC_CONDITION_WORKING : SC_CONDITION_BLANK;
}

bool sc_condition_is_empty(ScCondition condition)
{
    return condition == SC_CONDITION_BLANK || condition == SC_CONDITION_STUCK ||
           condition == SC_CONDITION_ERROR_VIEW;
}

static bool waits_for_held_write(const ScAuditSettings *settings, const ScFacts *facts)
{
    if (!facts->has_document || facts->status >= 400 || !may_await_held_write(facts))
        return false;
    if (facts->overlay != NULL)
        return sc_text_equal(facts->overlay_kind, "crash") ||
               sc_text_matches(facts->overlay, "Failed to fetch|Network ?Error");
    ScCondition condition = condition_of_view(settings, facts);
    const ScResource *cause = sc_error_view_cause(facts);
    return sc_condition_is_empty(condition) ||
           (condition == SC_CONDITION_SOFT_404 && cause != NULL && cause->is_held);
}

/* What such a page lacks cannot be told. One that is also blank or broken has that as its finding. */
static bool works_without_a_stalled_file(const ScAuditSettings *settings, const ScFacts *facts)
{
    return facts->stalled_file != NULL && facts->has_document && facts->status < 400 &&
           facts->overlay == NULL && !settings->status_only && sc_variant_is_loaded(facts->variant) &&
           condition_of_view(settings, facts) == SC_CONDITION_WORKING;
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
    const ScResource *denied = denied_request(settings, facts);
    if (denied != NULL && denied->failure == SC_FAILURE_BLOCKED)
        return "The page has no content without a request that --block-third-party blocks";
    /* A sign-in page is meant to be seen signed out. */
    if (denied != NULL && is_refused(denied) && !sc_url_is_sign_in(facts->url))
        return "The page has no content, since its request for data was refused (401, 403 or 429)";
    if (waits_for_held_write(settings, facts))
        return "The page has no content without a request that was held back, since it may write. If it only "
               "reads, pass its path to --allow-write";
    if (works_without_a_stalled_file(settings, facts))
        return "One of the page's own scripts or stylesheets never arrived. If it is only slow, raise "
               "--timeout";
    return NULL;
}

static ScCondition condition_of(const ScAuditSettings *settings, const ScFacts *facts)
{
    if (facts->off_site)
        return SC_CONDITION_OFF_SITE;
    if (sc_was_withheld(settings, facts->failure, facts->status))
        return SC_CONDITION_NOT_REQUESTED;
    if (sc_condition_obstacle(settings, facts) != NULL)
        return SC_CONDITION_UNVERIFIED;
    if (facts->overlay != NULL && facts->status != 404 && !overlay_is_another_pages(facts))
        return SC_CONDITION_OVERLAY;
    if (facts->status >= 400)
        return SC_CONDITION_HTTP_ERROR;
    if (facts->failure != SC_FAILURE_NONE)
        return SC_CONDITION_LOAD_FAILED;
    return facts->has_document ? condition_of_view(settings, facts) : SC_CONDITION_FILE;
}

/* Without code of its own it is another page, however well it looks. */
static bool lacks_answer(const ScFacts *facts, bool seems_broken)
{
    SC_EACH (const ScResource, resource, facts->resources) {
        bool is_code = resource->kind == SC_RESOURCE_SCRIPT || resource->kind == SC_RESOURCE_STYLESHEET;
        bool is_needed =
            (is_code && resource->own) || (seems_broken && (is_code || resource->kind == SC_RESOURCE_FETCH));
        if (is_needed && !resource->noise && resource->failure == SC_FAILURE_BLOCKED)
            return true;
    }
    return false;
}

ScCondition sc_condition_of(const ScAuditSettings *settings, const ScFacts *facts)
{
    ScCondition condition = condition_of(settings, facts);
    if (settings->site == NULL || settings->site->snapshot == NULL)
        return condition;
    /* A snapshot's page that cannot be drawn from what was recorded says nothing of production's. */
    bool seems_broken = sc_condition_is_empty(condition) || condition == SC_CONDITION_OVERLAY ||
                        condition == SC_CONDITION_SOFT_404;
    return condition == SC_CONDITION_UNVERIFIED || lacks_answer(facts, seems_broken)
               ? SC_CONDITION_NOT_REQUESTED
               : condition;
}

bool sc_condition_is_absent(ScCondition condition, const ScFacts *facts)
{
    return condition == SC_CONDITION_SOFT_404 ||
           (condition == SC_CONDITION_HTTP_ERROR && (facts->status == 404 || facts->status == 410));
}
