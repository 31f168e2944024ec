#include "cli/options/preset.h"

#include "cli/options/input.h"

static void give(ScGiven *given, const char *name, ScSource source, const char *label, const char *value)
{
    const char *values[] = {value, NULL};
    sc_given_take(given, sc_option_find(SC_COMMAND_BIT(given->command), name),
                  (ScGivenOption){source, g_strdup(label), g_strdupv((char **)values)});
}

bool sc_preset_give(ScGiven *given, const GPtrArray *arguments, GError **error)
{
    if (arguments->len > 1 && sc_given_find(given, "compare") != NULL)
        return sc_input_fail(error, "gate's second argument already names production; drop --compare");
    give(given, "sitemap", SC_SOURCE_PRESET, "gate", "true");
    give(given, "max-pages", SC_SOURCE_PRESET, "gate", SC_GATE_MAX_PAGES);
    if (arguments->len > 1)
        give(given, "compare", SC_SOURCE_FLAG, "PRODUCTION", arguments->pdata[1]);
    return true;
}
