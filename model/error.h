/* The error domain: what kind of thing stopped us. */
#pragma once

#include <glib.h>
#include <stdbool.h>

#define SC_ERROR g_quark_from_static_string("sitecheck")

typedef enum {
    SC_ERROR_INPUT, /* An option, an input file or an output path is wrong. */
    SC_ERROR_RUN,   /* The input is fine, but the work could not be done. */
} ScErrorCode;

/* Sets an SC_ERROR_INPUT, and returns false. */
bool sc_input_fail(GError **error, const char *format, ...) G_GNUC_PRINTF(2, 3);
