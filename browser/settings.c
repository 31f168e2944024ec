#include "browser/settings.h"

bool sc_is_other_side(const ScLoadSettings *settings, const ScSite *site, const ScUrl *url)
{
    bool is_a_side = false;
    for (int side = 0; side < SC_SIDE_COUNT && settings->sites[side] != NULL; side++)
        is_a_side |= sc_site_trusts(settings->sites[side], url);
    return is_a_side && !sc_site_trusts(site, url);
}
