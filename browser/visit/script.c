#include "browser/visit/script.h"

extern const char sc_script_session[];

/* `document` is a variable, so that whileShielded() can replace it. */
const char *sc_script_function(const char *script, const char *function)
{
    g_autofree char *declaration = g_strdup_printf(
        "(argument, document = globalThis.document) => {\n%s\nreturn %s(argument); }", script, function);
    return g_intern_string(declaration);
}

void sc_step_call_session(ScStep *step, const char *function, cJSON *argument, ScReplyFunc on_value)
{
    sc_step_call(step, sc_script_function(sc_script_session, function), argument, on_value);
}
