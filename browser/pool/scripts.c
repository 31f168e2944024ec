#include "browser/pool/scripts.h"

#include <glib.h>

char *sc_script_with_options(const char *script, cJSON *options)
{
    char *literal = cJSON_PrintUnformatted(options);
    char *source = g_strdup_printf("%s(%s)", script, literal);
    cJSON_free(literal);
    cJSON_Delete(options);
    return source;
}
