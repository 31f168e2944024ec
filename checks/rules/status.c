/* Rules on what became of a page as a whole. */
#include "checks/check.h"

#include "model/identity.h"
#include "model/known.h"
#include "model/text.h"

#include <string.h>

#define MAX_HEADLINE_CHARS 200

static ScFinding about_page(const ScCheck *check)
{
    return (ScFinding){.subject = check->page->url};
}

static void check_http_error(const ScCheck *check)
{
    if (check->condition == SC_CONDITION_HTTP_ERROR)
        sc_check_emit(check, about_page(check), "Page returned %d", check->facts->status);
}

static void check_load_failed(const ScCheck *check)
{
    if (check->condition == SC_CONDITION_LOAD_FAILED)
        sc_check_emit(check, about_page(check), "Page failed to load: %s", check->facts->reason);
}

static void check_soft_404(const ScCheck *check)
{
    if (check->condition == SC_CONDITION_SOFT_404)
        sc_check_emit(check, about_page(check), "Page returned %d, but shows %s", check->facts->status,
                      check->facts->like_not_found ? "what the site shows for an address that does not exist"
                                                   : "a not-found message");
}

static void check_blank(const ScCheck *check)
{
    if (check->condition == SC_CONDITION_BLANK)
        sc_check_emit(check, about_page(check), "%s",
                      check->facts->drawn ? "The page's content area is empty" : "Page is blank");
}

static void check_stuck(const ScCheck *check)
{
    if (check->condition == SC_CONDITION_STUCK)
        sc_check_emit(check, about_page(check), "Page never got past loading");
}

static void check_error_view(const ScCheck *check)
{
    const ScFacts *facts = check->facts;
    if (check->condition != SC_CONDITION_ERROR_VIEW)
        return;
    if (sc_error_view_is_default_page(facts)) {
        sc_check_emit(check, about_page(check), "Page is a web server's default page");
        return;
    }
    const ScResource *cause = sc_error_view_cause(facts);
    g_autofree char *shown = sc_text_clip(facts->view.lines, MAX_HEADLINE_CHARS);
    if (cause == NULL)
        sc_check_emit(check, about_page(check), "Page shows only an error: %s", shown);
    else /* Without the query, in which a page may have put a secret. */
        sc_check_emit(check, about_page(check), "After its request for %.*s failed, the page shows only: %s",
                      (int)strcspn(sc_url_text_local(cause->url), "?"), sc_url_text_local(cause->url), shown);
}

/* That of the error which the overlay quotes. A crash screen quotes none, so there it is the only
 * exception's. */
static const char *stack_behind_overlay(const ScFacts *facts)
{
    const char *stack = NULL;
    unsigned exceptions = 0;
    SC_EACH (const ScLogEntry, entry, facts->log) {
        const char *after_name = strstr(entry->text, "Error: ");
        const char *message = after_name != NULL ? after_name + strlen("Error: ") : "";
        if (*message != '\0' && strstr(facts->overlay, message) != NULL)
            return entry->stack;
        exceptions += entry->is_exception;
        stack = entry->is_exception ? entry->stack : stack;
    }
    return exceptions == 1 && sc_text_equal(facts->overlay_kind, "crash") ? stack : NULL;
}

/* The subject is the message, so that one error on every page is one cause. */
static void check_overlay(const ScCheck *check)
{
    const char *text = check->facts->overlay;
    if (check->condition != SC_CONDITION_OVERLAY)
        return;
    g_autofree char *line = sc_text_replace(text, "\n\n", "\n");
    g_autofree char *headline = sc_text_clip(g_strdelimit(line, "\n", ' '), MAX_HEADLINE_CHARS);
    g_autofree char *cause = sc_text_fold_digits(headline);
    sc_check_emit(
        check,
        (ScFinding){
            .subject = headline, .cause = cause, .detail = text, .stack = stack_behind_overlay(check->facts)},
        "%s: %s", sc_text_equal(check->facts->overlay_kind, "crash") ? "Crash screen" : "Error overlay",
        headline);
}

static bool is_cosmetic(const ScCheck *check)
{
    const ScFacts *facts = check->facts;
    g_autofree char *from = sc_url_key(facts->url, false);
    g_autofree char *to = sc_url_key(facts->final_url, false);
    return check->is_start || g_str_equal(from, to) ||
           (facts->redirects->len == 1 && !facts->off_site &&
            sc_url_similar_paths(facts->url, facts->final_url));
}

static void check_redirect(const ScCheck *check)
{
    const ScFacts *facts = check->facts;
    /* Where a redirect is part of the fault, that fault is the finding. */
    bool is_part_of_fault = check->condition == SC_CONDITION_LOAD_FAILED ||
                            check->condition == SC_CONDITION_UNVERIFIED || facts->like_not_found;
    if (facts->redirects->len == 0 || is_part_of_fault ||
        is_cosmetic(check) != g_str_equal(check->rule->id, "status/redirect-cosmetic"))
        return;
    g_autofree char *target =
        g_strndup(facts->final_url->href, strcspn(facts->final_url->href, facts->off_site ? "?" : ""));
    sc_check_emit(check, about_page(check), "Redirects to %s",
                  sc_url_same_origin(facts->url, facts->final_url) ? sc_url_text_local(target) : target);
}

static void check_unverified(const ScCheck *check)
{
    ScFinding evidence = about_page(check);
    evidence.detail = check->facts->stalled_file;
    if (check->condition == SC_CONDITION_UNVERIFIED)
        sc_check_emit(check, evidence, "%s", sc_condition_obstacle(check->settings, check->facts));
}

/* A page that redirects to a form is known by where it ends; one that shows it in place, by its text. */
static char *login_form_of(const ScFacts *facts)
{
    if (!sc_facts_show_login(facts) || sc_url_is_sign_in(facts->url))
        return NULL;
    if (!sc_url_similar_paths(facts->url, facts->final_url) || facts->off_site)
        return sc_url_key(facts->final_url, false);
    g_autofree char *text =
        sc_text_replace(facts->text, strlen(facts->url->path) > 1 ? facts->url->path : "", "");
    return sc_text_shape(text);
}

static void remember_login_form(const ScCheck *check)
{
    g_autofree char *form = login_form_of(check->facts);
    if (form != NULL)
        sc_check_remember(check, SC_LOGIN_FORM, form);
}

static void check_unsettled(const ScCheck *check)
{
    if (check->facts->unsettled && check->condition == SC_CONDITION_WORKING)
        sc_check_emit(check, about_page(check), "Page was still busy when it was checked");
}

static void check_flaky(const ScCheck *check)
{
    bool has_loaded = check->condition == SC_CONDITION_WORKING || check->condition == SC_CONDITION_FILE;
    if (check->facts->flaky != NULL && has_loaded)
        sc_check_emit(check, about_page(check), "Page needed another try: %s", check->facts->flaky);
}

#define OF_THE_LOAD .needs = SC_NEEDS_LOAD, .one_cause = true, .blames_page = true

const ScRule sc_status_rules[] = {
    SC_RULE("status/http-error", ERROR, "Page returns an error", "The page's final status is 4xx or 5xx.",
            "Restore the page, redirect its address, or correct the links to it.", OF_THE_LOAD,
            .page = check_http_error, SC_EXPLAINED_BY({.rule = "compare/page-missing"})),
    SC_RULE("status/load-failed", ERROR, "Page fails to load",
            "A network error, a redirect loop, a timeout, a crash, a page that stops responding, or HTML "
            "that is sent as a download.",
            "Open the page in a browser. If it is only slow, raise --timeout.", OF_THE_LOAD,
            .page = check_load_failed),
    SC_RULE("status/soft-404", ERROR, "Page shows a not-found view",
            "The status is 200, but the page shows what the site shows for a made-up address, or its title "
            "or h1 is only a not-found message.",
            "Add the missing route or content, or correct the links to it.", OF_THE_LOAD,
            .page = check_soft_404, SC_EXPLAINED_BY({.rule = "compare/page-missing"})),
    SC_RULE(
        "status/blank-page", ERROR, "Page is blank",
        "Nothing visible is drawn: no text, image, canvas, video or frame; or all of it stays "
        "transparent, clipped away or covered. Also a content area like that between a header and a footer.",
        "Look at the page's console and resource findings: a script has probably failed.", OF_THE_LOAD,
        .clues = SC_FOLLOWS_FAILED_CODE, .page = check_blank),
    SC_RULE(
        "status/stuck-loading", ERROR, "Page never gets past loading",
        "The page has stopped working, and its content area shows only a spinner, a skeleton or a word for "
        "loading. A spinner beside real content is fine.",
        "Look at the page's console and resource findings. If it is only slow, name its content with "
        "--wait-for.",
        OF_THE_LOAD, .clues = SC_FOLLOWS_FAILED_CODE, .page = check_stuck),
    SC_RULE("status/error-view", ERROR, "Page shows only an error",
            "The status is 200, but the content area is only the line or two drawn in answer to a failed "
            "request, a well-known error message, the word undefined, or a web server's default page.",
            "Fix the request or the script that failed, or deploy the site to this server.", OF_THE_LOAD,
            .clues = SC_FOLLOWS_FAILED_CODE, .page = check_error_view),
    SC_RULE("status/error-overlay", ERROR, "Error overlay or crash screen",
            "A dev server's error overlay, or a framework's crash screen or error bar, is showing.",
            "Fix the error that it names.", OF_THE_LOAD, .clues = SC_FOLLOWS_FAILED_CODE,
            .page = check_overlay),
    SC_RULE("status/redirect", WARNING, "Page redirects",
            "HTTP, a meta refresh or a script took the page to another path or another site.",
            "Link straight to where the redirect ends.", OF_THE_LOAD, .page = check_redirect,
            SC_EXPLAINED_BY({.rule = "compare/page-left"})),
    SC_RULE("status/redirect-cosmetic", INFO, "Cosmetic redirect",
            "One hop that changes only the trailing slash, .html, letter case, scheme or www; or any "
            "redirect of the start URL.",
            "Link to the final spelling, to save visitors a round trip.", OF_THE_LOAD, .page = check_redirect,
            SC_EXPLAINED_BY({.rule = "compare/page-left"})),
    SC_RULE(SC_RULE_UNVERIFIED, WARNING, "Page could not be checked",
            "A 429 that outlasted the retries, a bot challenge, a login wall, or a request for data that was "
            "refused or held "
            "back kept sitecheck out; or one of the page's own scripts or stylesheets never arrived. The run "
            "is incomplete.",
            "Pass credentials (--login, --cookie, --header, --storage-state), lower --tabs, let a request "
            "that only reads through with --allow-write, or leave the page out with --exclude.",
            OF_THE_LOAD, .fixed = SC_FIXED_NEVER, .remember = remember_login_form, .page = check_unverified),
    SC_RULE("status/unsettled", INFO, "Page never went quiet",
            "Requests or timers were still running when the wait ended, so later content was not checked.",
            "If content comes later still, name it with --wait-for.", OF_THE_LOAD, .fixed = SC_FIXED_NEVER,
            .page = check_unsettled),
    SC_RULE("status/flaky", INFO, "Page needed another try",
            "A 502, 503 or 504, a dropped connection or a crashed tab broke the first load.",
            "Look in the server's log for the failed request.", OF_THE_LOAD, .fixed = SC_FIXED_NEVER,
            .page = check_flaky),
    {0},
};
