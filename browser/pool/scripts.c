#include "browser/pool/scripts.h"

#include <glib.h>

char *sc_script_with_options(const char *script, cJSON *options)
{
    g_autofree char *literal = cJSON_PrintUnformatted(options);
    cJSON_Delete(options);
    return g_strdup_printf("%s(%s)", script, literal);
}
