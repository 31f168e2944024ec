#include "cdp/params.h"

cJSON *sc_params(const char *name, ...)
{
    cJSON *params = cJSON_CreateObject();
    va_list arguments;
    va_start(arguments, name);
    for (; name != NULL; name = va_arg(arguments, const char *))
        cJSON_AddItemToObject(params, name, va_arg(arguments, cJSON *));
    va_end(arguments);
    return params;
}

const char *sc_param_string(const cJSON *params, const char *name)
{
    return cJSON_GetStringValue(cJSON_GetObjectItemCaseSensitive(params, name));
}
