/* Rules on links. */
#include "checks/pending.h"

static void check_placeholders(const ScCheck *check)
{
    SC_EACH (const ScElement, link, sc_facts_elements(check->facts, "placeholders")) {
        g_autofree char *subject = g_strdup_printf("href=\"%s\"", link->text);
        sc_check_emit(check, (ScFinding){.subject = subject, .selector = link->selector},
                      "Link leads nowhere: %s", subject);
    }
}

static void check_links_beyond_the_crawl(const ScCheck *check)
{
    SC_EACH (const ScSeenLink, link, check->facts->links) {
        if (link->beyond && check->settings->probe_links)
            sc_check_claim_link(check, link->url);
    }
}

const ScRule sc_link_rules[] = {
    {{"link/placeholder", SC_SEVERITY_WARNING, "Placeholder link",
      "The href is empty or javascript:, and the link has no role=button.",
      "Give it an address, or make it a <button>."},
     SC_NEEDS_DOCUMENT,
     check_placeholders},
    {{"link/broken", SC_SEVERITY_ERROR, "Broken link",
      "A link to a page that was not rendered answers 4xx or 5xx, other than 401, 403 and 429, or redirects "
      "in a loop.",
      "Correct the link, or restore or redirect its target."},
     SC_NEEDS_DOCUMENT,
     check_links_beyond_the_crawl},
    {{"link/anchor-missing", SC_SEVERITY_WARNING, "Link to a missing anchor",
      "The target page was rendered, and has no element with that id or name.",
      "Correct the fragment, or give the target that id."},
     SC_NEEDS_DOCUMENT,
     NULL},
    {{"link/unverified", SC_SEVERITY_INFO, "Address could not be checked",
      "A probe was refused or got no answer.", "Open it by hand, or pass credentials if it needs them."},
     SC_NEEDS_DOCUMENT,
     NULL},
    {{0}, 0, NULL},
};
