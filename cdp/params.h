/* Builds and reads the parameters of calls and events. This layer may not use the model's JSON helpers. */
#pragma once

#include <cJSON.h>
#include <glib.h>

#ifndef SC_CJSON_CLEANUP
#define SC_CJSON_CLEANUP
G_DEFINE_AUTOPTR_CLEANUP_FUNC(cJSON, cJSON_Delete)
#endif

/* An object from name and cJSON value pairs, ended by NULL. Takes the values. */
cJSON *sc_params(const char *name, ...) G_GNUC_NULL_TERMINATED;

const char *sc_param_string(const cJSON *params, const char *name);
