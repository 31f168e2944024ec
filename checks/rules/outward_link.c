/* Rules on links that leave the site: to mail and phone, to production, and to other hosts. */
#include "checks/pending.h"

#include "model/identity.h"
#include "model/text.h"

#include <string.h>

/* These two say what is wrong with all that follows the scheme, or NULL. */
static const char *phone_fault(const char *number)
{
    return sc_text_matches(number, "\\d") ? NULL : "has no number";
}

static const char *mail_fault(const char *rest)
{
    g_autofree char *recipients = g_strstrip(g_strndup(rest, strcspn(rest, "?")));
    /* Without a recipient, it shares the page with whoever the visitor chooses. */
    if (*recipients == '\0')
        return strchr(rest, '=') != NULL ? NULL : "has no address";
    if (sc_text_matches(recipients, "@.*&(subject|body|b?cc)="))
        return "has & where its fields must start with ?";
    /* Spelled out against spammers, for the visitor to mend. */
    if (strchr(recipients, '@') == NULL)
        return sc_text_matches(recipients, "\\S[\\W_]+at[\\W_]+\\S|\\w[ (\\[{].*\\w") &&
                       !sc_text_matches(recipients, "^[\\[{$]")
                   ? NULL
                   : "has no address";
    return sc_text_matches(recipients, "^https?:|(^|[,;]\\s*)@|@\\s*($|[,;])|@[^,;\\s\"]*@")
               ? "has no valid address"
               : NULL;
}

static void check_contacts(const ScCheck *check)
{
    SC_EACH (const ScElement, link, sc_facts_elements(check->facts, "contacts")) {
        const char *colon = strchr(link->text, ':');
        g_autofree char *rest = sc_url_decode(colon != NULL ? colon + 1 : "");
        const char *fault = sc_text_matches(rest, "^\\s*(mailto|tel):") ? "has two schemes"
                            : g_str_has_prefix(link->text, "tel:")      ? phone_fault(rest)
                                                                        : mail_fault(rest);
        if (fault != NULL)
            sc_check_emit(check, (ScFinding){.subject = link->text, .selector = link->selector},
                          "Link %s: %s", fault, link->text);
    }
}

static char *local_key(const ScUrl *url)
{
    g_autofree char *key = sc_url_key(url, true);
    return g_strdup(key + strlen(url->origin));
}

/* The paths that the reference's page links to, and never with its host. */
static GHashTable *relative_targets(const ScFacts *reference)
{
    GHashTable *paths = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    SC_EACH (const ScSeenLink, link, reference->links) {
        if (sc_url_same_origin(link->url, reference->final_url))
            g_hash_table_add(paths, local_key(link->url));
    }
    SC_EACH (const ScElement, link, sc_facts_elements(reference, "absolute")) {
        g_autoptr(ScUrl) url = sc_url_parse(link->text);
        g_autofree char *path = url != NULL ? local_key(url) : g_strdup("");
        g_hash_table_remove(paths, path);
    }
    return paths;
}

/* A build folder has no address, so the canonical tells which host is production. */
static bool names_production(const ScCheck *check, const ScUrl *url)
{
    if (sc_url_similar_origins(url, check->facts->final_url))
        return false;
    g_autoptr(ScUrl) on_site = sc_check_url_on_site(check, url);
    return on_site != NULL || sc_url_similar_origins(url, check->reference->final_url);
}

static bool has_link(const ScFacts *facts, const ScUrl *url)
{
    SC_EACH (const ScSeenLink, link, facts->links) {
        if (g_str_equal(link->url->href, url->href))
            return true;
    }
    return false;
}

/* Where the link led before the folder was served. A script may write the folder's own address too, as into a
 * link for sharing, so it counts only if the page has no relative link to that place left. */
static ScUrl *target_as_built(const ScCheck *check, const ScSeenLink *link)
{
    const ScUrl *moved_from = check->settings->moved_from;
    const char *origin = check->facts->final_url->origin;
    if (moved_from == NULL || !sc_url_same_origin(link->url, check->facts->final_url))
        return sc_url_copy(link->url);
    SC_EACH (const ScSeenLink, other, check->facts->links) {
        if (g_str_equal(other->url->path, link->url->path) && g_str_equal(other->url->origin, origin) &&
            !g_str_has_prefix(other->written, origin))
            return sc_url_copy(link->url);
    }
    return sc_url_on_origin(link->url, moved_from->origin);
}

static void check_links_to_reference(const ScCheck *check)
{
    g_autoptr(GHashTable) relative = NULL;
    SC_EACH (const ScSeenLink, link, check->facts->links) {
        g_autoptr(ScUrl) url = target_as_built(check, link);
        if (sc_url_same_origin(url, check->facts->final_url) || !names_production(check, url))
            continue;
        if (relative == NULL)
            relative = relative_targets(check->reference);
        g_autofree char *path = local_key(url);
        bool left_before =
            !sc_url_same_origin(url, check->reference->final_url) && has_link(check->reference, url);
        if (!g_hash_table_contains(relative, path) || left_before)
            continue;
        g_autofree char *subject = sc_url_page_href(url);
        g_autofree char *selector = sc_link_selector(link->written);
        sc_check_emit(check, (ScFinding){.subject = subject, .selector = selector},
                      "Link leaves the preview for production");
    }
}

static void check_external_links(const ScCheck *check)
{
    SC_EACH (const ScSeenLink, link, check->facts->links) {
        if (link->is_barred || sc_url_similar_origins(link->url, check->settings->site->start))
            continue;
        g_autofree char *selector = sc_link_selector(link->written);
        sc_check_await_external(check, "Link", link->url, selector);
    }
}

const ScRule sc_outward_link_rules[] = {
    SC_RULE("link/malformed", WARNING, "Malformed mail or phone link",
            "A mailto: or tel: link cannot work: it has two schemes, or no address or number.",
            "Write it as mailto:name@host or tel:+15550100.", .reads = {"contacts"}, .subject_is_code = true,
            .page = check_contacts),
    SC_RULE("link/to-reference", WARNING, "Link to production",
            "A link that is relative in production names production's host on the preview, and so leaves it.",
            "Make the link relative again, or build the preview with its own base URL.",
            .gate = SC_GATE_ERROR, .reads = {"absolute"}, .pair = check_links_to_reference),
    SC_RULE("link/external-broken", WARNING, "Broken link to another site",
            "A link to another host answers 404 or 410, or that host's name does not exist.",
            "Correct the link, point it at an archived copy, or remove it.", .pass = SC_PASS_EXTERNAL,
            .fixed = SC_FIXED_IF_LINKS_PROBED, .page = check_external_links),
    {0},
};
