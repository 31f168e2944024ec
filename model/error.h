/* The error domain: what kind of thing stopped us. */
#pragma once

#include <glib.h>

#define SC_ERROR g_quark_from_static_string("sitecheck")

typedef enum {
    SC_ERROR_INPUT, /* An option, an input file or an output path is wrong. */
    SC_ERROR_RUN,   /* The input is fine, but the work could not be done. */
} ScErrorCode;
