/* Rules on what became of a page as a whole. */
#include "checks/rule.h"

#include "model/identity.h"
#include "model/text.h"

#include <string.h>

#define MAX_HEADLINE_CHARS 200

static ScFinding about_page(const ScCheck *check)
{
    return (ScFinding){.subject = check->page};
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
        sc_check_emit(check, about_page(check), "Page is blank");
}

/* The subject is the message, so that one error on every page is one cause. */
static void check_overlay(const ScCheck *check)
{
    const char *text = check->facts->overlay;
    if (check->condition != SC_CONDITION_OVERLAY)
        return;
    g_autofree char *line = sc_text_replace(text, "\n\n", "\n");
    g_autofree char *headline = sc_text_clip(g_strdelimit(line, "\n", ' '), MAX_HEADLINE_CHARS);
    sc_check_emit(check, (ScFinding){.subject = headline, .detail = text}, "%s: %s",
                  sc_text_equal(check->facts->overlay_kind, "crash") ? "Crash screen" : "Error overlay",
                  headline);
}

static bool was_redirected(const ScCheck *check)
{
    /* Where a redirect is part of the fault, that fault is the finding. */
    bool is_explained = check->condition == SC_CONDITION_LOAD_FAILED ||
                        check->condition == SC_CONDITION_UNVERIFIED || check->facts->like_not_found;
    return check->facts->redirects->len > 0 && !is_explained;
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

static void emit_redirect(const ScCheck *check)
{
    const ScFacts *facts = check->facts;
    g_autofree char *target =
        g_strndup(facts->final_url->href, strcspn(facts->final_url->href, facts->off_site ? "?" : ""));
    sc_check_emit(check, about_page(check), "Redirects to %s",
                  sc_url_same_origin(facts->url, facts->final_url) ? sc_url_text_local(target) : target);
}

static void check_redirect(const ScCheck *check)
{
    if (was_redirected(check) && !is_cosmetic(check))
        emit_redirect(check);
}

static void check_cosmetic_redirect(const ScCheck *check)
{
    if (was_redirected(check) && is_cosmetic(check))
        emit_redirect(check);
}

static void check_unverified(const ScCheck *check)
{
    if (check->condition == SC_CONDITION_UNVERIFIED)
        sc_check_emit(check, about_page(check), "%s", sc_condition_obstacle(check->settings, check->facts));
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

const ScRule sc_status_rules[] = {
    {{"status/http-error", SC_SEVERITY_ERROR, "Page returns an error",
      "The page's final status is 4xx or 5xx.",
      "Restore the page, redirect its address, or correct the links to it."},
     SC_NEEDS_LOAD,
     check_http_error},
    {{"status/load-failed", SC_SEVERITY_ERROR, "Page fails to load",
      "A network error, a redirect loop, a timeout, a crash, or a page that stops responding.",
      "Open the page in a browser. If it is only slow, raise --timeout."},
     SC_NEEDS_LOAD,
     check_load_failed},
    {{"status/soft-404", SC_SEVERITY_ERROR, "Page shows a not-found view",
      "The status is 200, but the page shows what the site shows for a made-up address, or its title or h1 "
      "is only a not-found message.",
      "Add the missing route or content, or correct the links to it."},
     SC_NEEDS_LOAD,
     check_soft_404},
    {{"status/blank-page", SC_SEVERITY_ERROR, "Page is blank",
      "Nothing visible is drawn: no text, image, canvas, video or frame.",
      "Look at the page's console and resource findings: a script has probably failed."},
     SC_NEEDS_LOAD,
     check_blank},
    {{"status/error-overlay", SC_SEVERITY_ERROR, "Error overlay or crash screen",
      "A Vite, Next.js or webpack error overlay, or a framework's crash screen, is showing.",
      "Fix the error that it names."},
     SC_NEEDS_LOAD,
     check_overlay},
    {{"status/redirect", SC_SEVERITY_WARNING, "Page redirects",
      "HTTP, a meta refresh or a script took the page to another path or another site.",
      "Link straight to where the redirect ends."},
     SC_NEEDS_LOAD,
     check_redirect},
    {{"status/redirect-cosmetic", SC_SEVERITY_INFO, "Cosmetic redirect",
      "One hop that changes only the trailing slash, .html, letter case, scheme or www; or any redirect of "
      "the start URL.",
      "Link to the final spelling, to save visitors a round trip."},
     SC_NEEDS_LOAD,
     check_cosmetic_redirect},
    {{"status/unverified", SC_SEVERITY_WARNING, "Page could not be checked",
      "A lasting 429, a bot challenge or a login wall kept sitecheck out. The run is incomplete.",
      "Pass credentials (--cookie, --header, --storage-state), lower --tabs, or leave the page out with "
      "--exclude."},
     SC_NEEDS_LOAD,
     check_unverified},
    {{"status/unsettled", SC_SEVERITY_INFO, "Page never went quiet",
      "Requests or timers were still running when the wait ended, so later content was not checked.",
      "If content comes later still, name it with --wait-for."},
     SC_NEEDS_LOAD,
     check_unsettled},
    {{"status/flaky", SC_SEVERITY_INFO, "Page needed another try",
      "A 502, 503 or 504, a dropped connection or a crashed tab spoiled the first load.",
      "Look in the server's log for the failed request."},
     SC_NEEDS_LOAD,
     check_flaky},
    {{0}, 0, NULL},
};
