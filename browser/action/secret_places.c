#include "browser/action/secret_places.h"

static char *refuse(const ScLivePage *page, const ScUrl *url, const char *relation)
{
    const char *const *origins = (const char *const *)page->settings->login_origins;
    if (sc_is_other_side(page->settings, page->load->site, url))
        return g_strdup_printf("the form %s %s, and neither of the two sites gets the other's secrets",
                               relation, url->origin);
    if (sc_site_trusts(page->load->site, url) || sc_url_same_origin(page->load->url, url) ||
        (origins != NULL && g_strv_contains(origins, url->origin)))
        return NULL;
    return g_strdup_printf(
        "the form %s %s, where no secret is typed unless you allow it. If that is the site's identity "
        "or payment provider, pass --login-origin %s",
        relation, url->origin, url->origin);
}

char *sc_page_refuse_secret(const ScLivePage *page, const char *here, const char *action)
{
    g_autoptr(ScUrl) place = sc_url_parse(here);
    g_autoptr(ScUrl) target = sc_url_parse(action);
    if (place == NULL)
        return g_strdup("the form is in a frame without an address, where no secret is typed");
    char *refusal = refuse(page, place, "is on");
    return refusal != NULL || target == NULL ? refusal : refuse(page, target, "is sent to");
}
