/* Finds entries of the table in table.c. */
#include "cli/options/table.h"

#include "cli/options/spelling.h"
#include "model/text.h"

bool sc_command_find(const char *name, ScCommand *command)
{
    for (ScCommand each = 0; each < SC_COMMAND_COUNT; each++) {
        if (sc_text_equal(name, sc_command_spec(each)->name)) {
            *command = each;
            return true;
        }
    }
    return false;
}

const char *sc_command_nearest(const char *typed)
{
    ScNearest nearest = {.typed = typed};
    for (ScCommand each = 0; each < SC_COMMAND_COUNT; each++)
        sc_nearest_offer(&nearest, sc_command_spec(each)->name);
    return nearest.name;
}

GPtrArray *sc_option_list(unsigned commands)
{
    GPtrArray *specs = g_ptr_array_new();
    for (const ScOptionGroup *group = sc_option_groups(); group->title != NULL; group++) {
        for (const ScOptionSpec *spec = group->options; spec->name != NULL; spec++) {
            if ((spec->commands & commands) != 0)
                g_ptr_array_add(specs, (gpointer)spec);
        }
    }
    return specs;
}

const ScOptionSpec *sc_option_find(unsigned commands, const char *name)
{
    g_autoptr(GPtrArray) specs = sc_option_list(commands);
    for (guint i = 0; i < specs->len; i++) {
        const ScOptionSpec *spec = specs->pdata[i];
        if (sc_text_equal(name, spec->name) || sc_text_equal(name, spec->alias))
            return spec;
    }
    return NULL;
}

char *sc_option_advice(ScCommand command, const char *typed, const char *dashes)
{
    g_autoptr(GPtrArray) specs = sc_option_list(SC_COMMAND_BIT(command));
    ScNearest nearest = {.typed = typed};
    for (guint i = 0; i < specs->len; i++)
        sc_nearest_offer(&nearest, ((const ScOptionSpec *)specs->pdata[i])->name);
    if (nearest.name != NULL)
        return g_strdup_printf("did you mean %s%s?", dashes, nearest.name);

    const ScOptionSpec *foreign = sc_option_find(G_MAXUINT, typed);
    if (foreign != NULL) {
        ScCommand owner = (ScCommand)g_bit_nth_lsf(foreign->commands, -1);
        return g_strdup_printf("it belongs to `sitecheck %s`", sc_command_spec(owner)->name);
    }
    return g_strdup_printf("`sitecheck %s --help` lists the options", sc_command_spec(command)->name);
}
