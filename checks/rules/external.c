/* The external pass: links to other hosts. */
#include "checks/pending.h"
#include "model/identity.h"

static void check_external_links(const ScCheck *check)
{
    SC_EACH (const ScSeenLink, link, check->facts->links) {
        if (link->is_barred || sc_url_similar_origins(link->url, check->settings->site->start))
            continue;
        g_autofree char *selector = sc_link_selector(link->written);
        sc_check_await_external(check, "Link", link->url, selector);
    }
}

const ScRule sc_external_rules[] = {
    SC_RULE("link/external-broken", WARNING, "Broken link to another site",
            "A link to another host answers 404 or 410, or that host's name does not exist.",
            "Correct the link, point it at an archived copy, or remove it.", .pass = SC_PASS_EXTERNAL,
            .fixed = SC_FIXED_IF_LINKS_PROBED, .page = check_external_links),
    {0},
};
