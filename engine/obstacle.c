#include "engine/obstacle.h"

#include "model/each.h"
#include "model/identity.h"
#include "model/known.h"
#include "model/text.h"
#include "net/throttle.h"

#define MIN_SENTENCE_CHARS 60

char *sc_explain_load_failure(const ScUrl *url, ScFailure failure, const char *reason)
{
    const char *advice = "Check the address, and that the site works in a browser";
    if (failure == SC_FAILURE_UNREACHABLE && sc_url_is_local(url))
        advice = "Start the dev server, or wait for it with --wait-for-site SECONDS";
    else if (failure == SC_FAILURE_CERTIFICATE)
        advice = "If you trust the site, pass --insecure";
    else if (failure == SC_FAILURE_NO_HOST)
        advice = "Check the spelling of the host, and your network";
    else if (failure == SC_FAILURE_TIMEOUT)
        advice = "If the site is only slow, raise --timeout";
    else if (url->secure && sc_text_matches(reason, "ssl"))
        advice = "If the site has no https, write http:// before its address";
    else if (sc_text_matches(reason, "unsafe port"))
        advice = "Chromium refuses this port: start the dev server on another";
    return g_strdup_printf("cannot load %s: %s. %s", url->href, reason, advice);
}

static bool links_to_another_page(const ScFacts *facts)
{
    SC_EACH (const ScSeenLink, link, facts->links) {
        if (sc_url_same_origin(link->url, facts->final_url) &&
            !sc_url_similar_paths(link->url, facts->final_url) &&
            !sc_text_matches(sc_url_local(link->url),
                             "forgot|password|reset|register|sign-?up|log-?in|sign-?in"))
            return true;
    }
    return false;
}

/* Whatever its address says, as in /guides/auth/intro: it has text, and no way to sign in. */
static bool is_reading_matter(const ScFacts *facts)
{
    const ScView *view = &facts->view;
    if (facts->off_site || facts->status >= 400 || sc_facts_show_login(facts))
        return false;
    if (sc_text_matches(facts->final_url->path, "/(log|sign)[-_]?(in|on)(\\.\\w+|/)?$"))
        return view->fields == 0 && view->controls == 0 && view->prose >= SC_ARTICLE_CHARS;
    return view->prose >= (view->fields == 0 && view->controls == 0 ? MIN_SENTENCE_CHARS : SC_ARTICLE_CHARS);
}

static bool is_locked(const ScFacts *facts)
{
    if (facts->status == 401)
        return !facts->off_site || sc_url_is_sign_in(facts->final_url);
    if (sc_url_is_sign_in(facts->url) && !facts->off_site)
        return false;
    bool was_sent_away = facts->off_site || !sc_url_similar_paths(facts->url, facts->final_url);
    if (was_sent_away && sc_url_is_sign_in(facts->final_url) && !is_reading_matter(facts))
        return true;
    return sc_facts_show_login(facts) && (was_sent_away || !links_to_another_page(facts));
}

bool sc_start_page_left(const ScFacts *facts)
{
    return facts->off_site && !is_locked(facts) && !facts->challenged;
}

static const char *way_in(const ScSite *site, const ScFacts *facts, bool is_reference)
{
    if (is_reference)
        return "Pass or correct --compare-user and --compare-password, --compare-storage-state, "
               "--compare-basic-auth, --compare-cookie or --compare-header";
    if (facts->asks_basic_auth)
        return "Pass or correct --basic-auth USER:PASSWORD (or SITECHECK_BASIC_AUTH)";
    if (site->credentials->password != NULL)
        return "Check that --user may see this page";
    if (site->credentials->site_password != NULL)
        return "Check --site-password: the password was not accepted";
    if (!sc_credentials_is_empty(site->credentials))
        return "The credentials were not accepted or have expired: renew --cookie, --storage-state, --header "
               "or --basic-auth, or pass --login or --site-password";
    return "Pass --login with --user and --password for a sign-in form, --storage-state or --cookie for a "
           "session, --site-password for a Netlify password, --header "
           "for a bypass token, or --basic-auth";
}

char *sc_find_obstacle(const ScSite *site, const ScFacts *facts, bool is_reference, bool has_list)
{
    const char *url = facts->url->href;
    if (is_locked(facts))
        return g_strdup_printf("%s asks to sign in. %s", url, way_in(site, facts, is_reference));
    if (facts->off_site)
        return g_strdup_printf(
            "%s redirects to another site, %s. Check that one, or if it is a sign-in page: %s", url,
            facts->final_url->origin, way_in(site, facts, is_reference));
    if (facts->failure != SC_FAILURE_NONE && facts->status < 400 && (!has_list || facts->status == 0))
        return sc_explain_load_failure(facts->url, facts->failure, facts->reason);
    if (facts->challenged || (facts->status == 403 && !has_list))
        return g_strdup_printf("%s refuses us (%s). %s", url, facts->challenged ? "a bot challenge" : "403",
                               way_in(site, facts, is_reference));
    if (facts->status == 429)
        return g_strdup_printf("%s keeps answering 429 (too many requests). Try again later", url);
    bool is_home = g_str_equal(facts->url->path, "/");
    if (sc_status_is_transient(facts->status) ||
        (is_reference && !has_list && facts->status >= (is_home ? 400 : 500)))
        return g_strdup_printf("%s answers %d. Check the address and that the site is up%s", url,
                               facts->status,
                               is_reference ? "" : ", or wait for it with --wait-for-site SECONDS");
    return NULL;
}
