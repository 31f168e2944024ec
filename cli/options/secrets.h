/* The ScOptionSetters whose field is an ScCredentials *. Their errors never repeat the value. */
#pragma once

#include "cli/options/spec.h"

ScOptionSetter sc_option_set_header, sc_option_set_cookie, sc_option_set_basic_auth,
    sc_option_set_site_password, sc_option_set_storage_state;

/* Likewise, for the sign-in form. */
ScOptionSetter sc_option_set_user, sc_option_set_password;
