#include "cli/options/preset.h"

#include "cli/options/input.h"

bool sc_preset_give(ScGiven *given, const GPtrArray *arguments, GError **error)
{
    if (arguments->len > 1 && sc_given_find(given, "compare") != NULL)
        return sc_input_fail(error, "gate's second argument already names production; drop --compare");
    sc_given_set(given, "sitemap", SC_SOURCE_PRESET, "gate", "true");
    sc_given_set(given, "max-pages", SC_SOURCE_PRESET, "gate", SC_GATE_MAX_PAGES);
    if (arguments->len > 1)
        sc_given_set(given, "compare", SC_SOURCE_FLAG, "PRODUCTION", arguments->pdata[1]);
    return true;
}
