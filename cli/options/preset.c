#include "cli/options/preset.h"

static void give(ScGiven *given, const char *name, ScSource source, const char *label, const char *value)
{
    const char *values[] = {value, NULL};
    sc_given_take(given, sc_option_find(SC_COMMAND_BIT(given->command), name),
                  (ScGivenOption){source, g_strdup(label), g_strdupv((char **)values)});
}

void sc_preset_give(ScGiven *given, const GPtrArray *arguments)
{
    give(given, "sitemap", SC_SOURCE_PRESET, "gate", "true");
    give(given, "max-pages", SC_SOURCE_PRESET, "gate", SC_GATE_MAX_PAGES);
    if (arguments->len > 1 && sc_given_find(given, "compare") == NULL)
        give(given, "compare", SC_SOURCE_FLAG, "PRODUCTION", arguments->pdata[1]);
}
