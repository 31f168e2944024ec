#include "browser/traffic/policy.h"

#include "model/identity.h"
#include "model/known.h"
#include "model/run.h"
#include "model/text.h"

#include <string.h>

/* What an app still asks for after the password, to finish signing in. */
#define HANDS_OVER "(token|callback|/session|/verify|/mfa|/2fa)([/.?]|$)|[?&#](code|state|ticket|id_token)="
/* What an app asks for just before it sends a form. */
#define FORM_TOKEN "[cx]srf|antiforgery"
/* A query that only tells one build of a file from another. */
#define VERSION_ONLY "^[?]?((v|ver|version|t|dpl)=)?[\\w.-]*$"
#define STATIC_FILE "\\.(?!html?$|php$|aspx?$|jsp$)[a-z0-9]{1,5}$"

bool sc_moment_is_users(ScMoment moment)
{
    return moment == SC_MOMENT_USER_STEPS || moment == SC_MOMENT_LANDING;
}

char *sc_policy_address(const ScPolicy *policy, const ScUrl *url)
{
    g_autofree char *key = sc_url_key(url, true);
    bool is_own = sc_url_similar_origins(policy->preview->start, url) ||
                  (policy->reference != NULL && sc_url_similar_origins(policy->reference->start, url));
    return g_strdup(is_own ? sc_url_text_local(key) : key);
}

char *sc_policy_plain_address(const ScUrl *url)
{
    g_autoptr(ScUrl) untracked = sc_url_without_tracking(url);
    g_autofree char *path = sc_url_plain_path(url);
    g_autofree char *key = sc_url_key(untracked, true);
    return g_strconcat(path, strchr(key, '?'), NULL);
}

unsigned sc_policy_address_flags(const ScPolicy *policy, const ScUrl *url)
{
    g_autofree char *address = sc_policy_address(policy, url);
    return GPOINTER_TO_UINT(g_hash_table_lookup(policy->addresses, address));
}

/* Signing in also loads pages of a copy of the site, which has fewer credentials and the same start. */
bool sc_policy_is_preview(const ScPolicy *policy, const ScSite *site)
{
    return site != NULL && site->start == policy->preview->start;
}

bool sc_policy_is_on_site(const ScPolicy *policy, const ScSite *site, const ScUrl *url)
{
    return sc_url_similar_origins(site->start, url) ||
           (policy->include_subdomains && sc_site_owns(site, url));
}

static bool is_other_site(const ScPolicy *policy, const ScSite *site, const ScUrl *url)
{
    const ScSite *other = sc_policy_is_preview(policy, site) ? policy->reference : policy->preview;
    return other != NULL && sc_url_similar_origins(other->start, url) &&
           !sc_url_similar_origins(site->start, url);
}

static bool is_known_to_act(const ScPolicy *policy, const ScSite *site, const ScUrl *url)
{
    unsigned flags = sc_policy_address_flags(policy, url);
    if (flags != 0 || g_hash_table_size(policy->barred) == 0)
        return flags & SC_ADDRESS_ACTS;
    g_autofree char *address = sc_policy_plain_address(url);
    return (sc_site_owns(site, url) || is_other_site(policy, site, url)) &&
           g_hash_table_contains(policy->barred, address);
}

/* Whether the request is for a link that acts. Once the crawl has judged an address, that verdict stands. */
static bool follows_acting_link(const ScPolicy *policy, const ScSite *site, const ScOutgoing *request)
{
    const ScUrl *url = request->url;
    if (is_known_to_act(policy, site, url))
        return true;
    if (sc_policy_address_flags(policy, url) != 0)
        return false;
    return (request->link != NULL && sc_link_acts(request->link)) ||
           (request->follows_press ? sc_url_acts_after_press : sc_url_acts)(url, policy->has_credentials);
}

/* SC_SKIP_EXCLUDED, SC_SKIP_SIGN_OUT or NULL. */
static const char *off_limits(const ScPolicy *policy, const ScSite *site, const ScUrl *url)
{
    if (!sc_policy_is_on_site(policy, site, url))
        return NULL;
    if (sc_url_matches_glob(url, policy->excludes))
        return SC_SKIP_EXCLUDED;
    return sc_url_is_sign_out(url) ? SC_SKIP_SIGN_OUT : NULL;
}

const char *sc_policy_skip_reason(const ScPolicy *policy, const ScSite *site, const ScOutgoing *request)
{
    const ScUrl *url = request->url;
    const char *reason = off_limits(policy, site, url);
    if (reason != NULL)
        return reason;
    /* A robots.txt speaks for its own host only. */
    const void *robots = policy->robots[!sc_policy_is_preview(policy, site)];
    if (robots != NULL && sc_url_similar_origins(site->start, url) &&
        g_str_equal(url->host, site->start->host) && !policy->robots_allow(robots, url))
        return SC_SKIP_ROBOTS;
    bool writes = sc_request_nature(request, policy->persisted) != SC_NATURE_READ &&
                  !(sc_policy_address_flags(policy, url) & SC_ADDRESS_NAMED);
    return writes || (sc_request_is_document(request) && follows_acting_link(policy, site, request))
               ? SC_SKIP_ACTS
               : NULL;
}

static bool is_the_page(const ScSituation *at, const ScUrl *url)
{
    return at->page != NULL && sc_url_similar_paths(at->page, url);
}

/* The crawl has judged the page's own address. A redirect is only stopped if it would destroy a record. */
static bool is_banned_on_load(const ScPolicy *policy, const ScSituation *at, const ScOutgoing *request)
{
    const ScUrl *url = request->url;
    if (request->prefetch != SC_PREFETCH_NONE) {
        /* We cannot tell yet whether a link to this page acts, and nothing depends on prefetching it. */
        bool is_page =
            request->prefetch == SC_PREFETCH_BY_BROWSER && !sc_text_matches(url->path, STATIC_FILE);
        return is_page || off_limits(policy, at->site, url) != NULL ||
               follows_acting_link(policy, at->site, request);
    }
    if (!sc_request_is_document(request))
        return policy->holds_writes && request->kind == SC_REQUEST_DATA &&
               sc_method_is_safe(request->method) && sc_url_is_sign_out(url);
    return (!is_the_page(at, url) && sc_url_destroys_record(url)) ||
           (!g_str_equal(url->path, at->site->start->path) && off_limits(policy, at->site, url) != NULL);
}

static bool is_allowed_on_preview(const ScPolicy *policy, const ScSite *site, const ScUrl *url)
{
    return sc_policy_is_preview(policy, site) && sc_url_matches_glob(url, policy->allowed_preview_writes) &&
           !is_other_site(policy, site, url);
}

/* A page such as /notes/new may create a record through the route that other pages read from. So it may only
 * send requests that are identical to theirs. */
static bool is_needed(const ScPolicy *policy, const ScSituation *at, const ScOutgoing *request)
{
    g_autofree char *name = sc_request_operation(request);
    const ScOperation *operation =
        policy->operations != NULL ? g_hash_table_lookup(policy->operations, name) : NULL;
    if (operation != NULL && operation->creates)
        return false;
    if (sc_text_equal(at->tried, name))
        return sc_policy_is_preview(policy, at->site);
    if (operation == NULL || !operation->is_needed ||
        (at->first_unproven > 0 && operation->rank >= at->first_unproven))
        return false;
    g_autofree char *digest = sc_request_digest(request);
    return at->page == NULL || !sc_url_speaks_of_creating(at->page) ||
           (operation->bodies != NULL && g_hash_table_contains(operation->bodies, digest));
}

/* For a request that is not simply a read. */
static ScGround decide_write(const ScPolicy *policy, const ScSituation *at, const ScOutgoing *request,
                             bool may_be_needed)
{
    if (is_allowed_on_preview(policy, at->site, request->url))
        return SC_GROUND_ALLOWED_ON_PREVIEW;
    /* A path that reads may write too, and what we have made up must never be stored on production. */
    if (!at->has_made_up_data && sc_url_matches_glob(request->url, policy->allowed_writes))
        return SC_GROUND_ALLOWED;
    if (!may_be_needed || is_other_site(policy, at->site, request->url) || sc_url_is_sign_out(request->url))
        return SC_GROUND_WRITE;
    return request->is_redirected || is_needed(policy, at, request) ? SC_GROUND_NEEDED : SC_GROUND_MAY_WRITE;
}

/* An address that no link has is taken for an API's, where a verb says little: /api/archive may be a list. */
static bool fetches_acting_link(const ScPolicy *policy, const ScSituation *at, const ScOutgoing *request)
{
    const ScUrl *url = request->url;
    if (request->kind != SC_REQUEST_DATA || !sc_method_is_safe(request->method))
        return false;
    bool acts = request->link != NULL ? follows_acting_link(policy, at->site, request)
                                      : is_known_to_act(policy, at->site, url) || sc_url_acts(url, false);
    /* An article asks for its data by its title. */
    if (acts && at->page != NULL && sc_url_may_be_title(at->page) && sc_url_may_be_title(url))
        acts =
            is_known_to_act(policy, at->site, url) || (request->link != NULL && sc_link_acts(request->link));
    return acts && !(is_the_page(at, url) && sc_text_equal(at->page->query, url->query));
}

static ScGround decide_load(const ScPolicy *policy, const ScSituation *at, const ScOutgoing *request,
                            ScNature nature)
{
    if (is_banned_on_load(policy, at, request))
        return SC_GROUND_BANNED;
    if (fetches_acting_link(policy, at, request))
        return decide_write(policy, at, request, false);
    if (nature == SC_NATURE_READ || !policy->holds_writes)
        return nature == SC_NATURE_READ ? SC_GROUND_READ : SC_GROUND_AS_VISITOR;
    return decide_write(policy, at, request, nature == SC_NATURE_UNKNOWN);
}

/* What a page may still ask for after a risky press, or once a form has been sent. A form may be sent as the
 * query of a script. */
static bool is_harmless(const ScSituation *at, const ScOutgoing *request)
{
    const ScUrl *url = request->url;
    if (!at->has_made_up_data)
        return request->kind == SC_REQUEST_CODE && sc_site_owns(at->site, url);
    return sc_site_owns(at->site, url) && sc_method_is_safe(request->method) &&
           (url->query == NULL || sc_text_matches(url->query, VERSION_ONLY)) &&
           (request->kind == SC_REQUEST_CODE || sc_text_matches(url->path, FORM_TOKEN));
}

static ScGround decide_press(const ScPolicy *policy, const ScSituation *at, const ScOutgoing *request,
                             ScNature nature)
{
    const ScUrl *url = request->url;
    bool leaves = request->kind == SC_REQUEST_PAGE && sc_method_is_safe(request->method);
    if (leaves || sc_url_matches_glob(url, policy->excludes) || is_known_to_act(policy, at->site, url) ||
        fetches_acting_link(policy, at, request))
        return SC_GROUND_BANNED;
    /* The name of a script says nothing about what asking for it does. */
    if (nature == SC_NATURE_READ &&
        (at->risk == SC_RISK_NONE ? request->kind == SC_REQUEST_CODE : is_harmless(at, request)))
        return SC_GROUND_READ;
    if (at->risk != SC_RISK_NONE)
        return at->risk == SC_RISK_CHANGES && is_allowed_on_preview(policy, at->site, url)
                   ? SC_GROUND_ALLOWED_ON_PREVIEW
                   : SC_GROUND_WRITE;
    if (nature == SC_NATURE_READ && !sc_url_is_sign_out(url) &&
        !sc_url_acts_after_press(url, policy->has_credentials))
        return SC_GROUND_READ;
    return decide_write(policy, at, request, false);
}

static bool is_signing_in(const ScSite *site, const ScUrl *url)
{
    return url == NULL || !sc_site_owns(site, url) || sc_url_is_sign_in(url) ||
           sc_text_matches(url->href, HANDS_OVER);
}

/* The user's steps may write, but only on their own site. The page that signing in ends at is loaded like
 * any other. */
static ScGround decide_user_steps(const ScPolicy *policy, const ScSituation *at, const ScOutgoing *request,
                                  ScNature nature)
{
    if (!sc_method_is_safe(request->method) && is_other_site(policy, at->site, request->url))
        return SC_GROUND_BANNED;
    if (nature == SC_NATURE_READ)
        return SC_GROUND_READ;
    bool has_landed = at->moment == SC_MOMENT_LANDING && policy->holds_writes &&
                      !sc_request_is_document(request) && !is_signing_in(at->site, at->page) &&
                      !is_signing_in(at->site, request->url);
    if (!has_landed)
        return SC_GROUND_AS_VISITOR;
    return decide_write(policy, at, request, nature == SC_NATURE_UNKNOWN);
}

static ScGround decide(const ScPolicy *policy, const ScSituation *at, const ScOutgoing *request)
{
    if (at->moment == SC_MOMENT_GONE)
        return SC_GROUND_BANNED;
    if (request->url == NULL)
        return sc_method_is_safe(request->method) ? SC_GROUND_READ : SC_GROUND_WRITE;
    if (at->moment == SC_MOMENT_CRAWLING)
        return sc_policy_skip_reason(policy, at->site, request) != NULL ? SC_GROUND_BANNED : SC_GROUND_READ;
    if (!sc_hosts_allow(policy->allowed_hosts, request->url))
        return SC_GROUND_BANNED;
    if (sc_site_trusts(at->site, request->url) && sc_url_is_dev_servers(request->url))
        return SC_GROUND_DEV_SERVER;

    ScNature nature = sc_request_nature(request, policy->persisted);
    if (at->moment == SC_MOMENT_LOADING)
        return decide_load(policy, at, request, nature);
    if (sc_moment_is_users(at->moment))
        return decide_user_steps(policy, at, request, nature);
    return decide_press(policy, at, request, nature);
}

static bool is_unserved(const ScPolicy *policy, const ScSituation *at, const ScOutgoing *request)
{
    bool is_compared = at->moment == SC_MOMENT_LOADING || at->moment == SC_MOMENT_PRESSING;
    return is_compared && request->url != NULL && policy->is_unserved != NULL &&
           request->kind != SC_REQUEST_PAGE && !sc_policy_is_preview(policy, at->site) &&
           sc_url_same_origin(request->url, at->site->start) &&
           policy->is_unserved(policy->folder, request->url, request->kind == SC_REQUEST_DATA);
}

ScRuling sc_policy_decide(const ScPolicy *policy, const ScSituation *at, const ScOutgoing *request)
{
    ScGround ground = decide(policy, at, request);
    if (ground == SC_GROUND_READ && is_unserved(policy, at, request))
        return (ScRuling){SC_TREATMENT_ANSWER, SC_GROUND_UNSERVED};
    if (ground < SC_GROUND_BANNED)
        return (ScRuling){SC_TREATMENT_SEND, ground};
    /* Analytics is told of every page and click. If those requests failed, every page and every press would
     * count as one that was denied a request. */
    bool is_answered =
        at->moment != SC_MOMENT_GONE && request->url != NULL && !sc_request_is_document(request) &&
        sc_hosts_allow(policy->allowed_hosts, request->url) &&
        (request->prefetch == SC_PREFETCH_BY_BROWSER || sc_url_is_noise(request->url, at->site->start));
    return (ScRuling){is_answered ? SC_TREATMENT_ANSWER : SC_TREATMENT_HOLD, ground};
}

char **sc_policy_socket_globs(const ScPolicy *policy, const ScSituation *situation)
{
    g_autoptr(GStrvBuilder) globs = g_strv_builder_new();
    if (situation->risk == SC_RISK_NONE && !situation->has_made_up_data && policy->allowed_writes != NULL)
        g_strv_builder_addv(globs, (const char **)policy->allowed_writes);
    if (situation->risk != SC_RISK_DESTROYS && policy->allowed_preview_writes != NULL &&
        sc_policy_is_preview(policy, situation->site))
        g_strv_builder_addv(globs, (const char **)policy->allowed_preview_writes);
    return g_strv_builder_end(globs);
}
