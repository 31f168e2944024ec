/* The setters for credentials that are typed as options. */
#include "cli/options/spec.h"
#include "model/each.h"
#include "model/error.h"
#include "model/text.h"

#include <string.h>

/* RFC 9110's token. */
#define HEADER_NAME "^[a-z0-9!#$%&'*+.^_`|~-]+$"
/* Wider than RFC 6265 allows: real sites use names such as "cart[id]". */
#define COOKIE_NAME "^[^\\s\\p{Cf}=;,\"]+$"
/* Chromium refuses a request on which one of these was set. */
#define MANAGED_HEADER "^(host|content-length|transfer-encoding|te|trailer|upgrade|keep-alive|proxy-.*)$"

static ScCredentials *credentials_of(ScOptionField field)
{
    return *(ScCredentials **)field.address;
}

static bool check_one_line(const char *value, GError **error)
{
    return !sc_text_matches(value, "[\\x00-\\x08\\x0a-\\x1f\\x7f]") ||
           sc_input_fail(error, "the value holds a line break or another control character; remove it");
}

static bool check_no_authorization(const ScCredentials *credentials, GError **error)
{
    SC_EACH_POINTER (const ScPair, header, credentials->headers) {
        if (g_ascii_strcasecmp(header->name, "Authorization") == 0)
            return sc_input_fail(error,
                                 "an Authorization header is set already, and a request can carry only "
                                 "one; drop one of the two");
    }
    return true;
}

bool sc_option_set_cookie(const char *value, ScOptionField field, GError **error)
{
    if (!check_one_line(value, error))
        return false;
    g_auto(GStrv) pairs = g_strsplit(value, ";", -1);
    for (char **pair = pairs; *pair != NULL; pair++) {
        if (pair != pairs && sc_text_is_blank(*pair))
            continue;
        g_auto(GStrv) parts = g_strsplit(*pair, "=", 2);
        if (g_strv_length(parts) != 2 || !sc_text_matches(g_strstrip(parts[0]), COOKIE_NAME))
            return sc_input_fail(
                error,
                "write each cookie as NAME=VALUE, with no space, comma, quote or byte order mark in NAME");
        ScCookie cookie = {.name = parts[0], .value = g_strstrip(parts[1])};
        sc_credentials_add_cookie(credentials_of(field), &cookie);
    }
    return true;
}

bool sc_option_set_header(const char *value, ScOptionField field, GError **error)
{
    if (!check_one_line(value, error))
        return false;
    g_auto(GStrv) parts = g_strsplit(value, ":", 2);
    if (g_strv_length(parts) != 2 || !sc_text_matches(g_strstrip(parts[0]), HEADER_NAME))
        return sc_input_fail(error, "write it as 'NAME: VALUE', in quotes, with no space in NAME");
    const char *name = parts[0];
    const char *content = g_strstrip(parts[1]);
    if (*content == '\0')
        return sc_input_fail(error, "the header has no value; write it as 'NAME: VALUE', in quotes");
    if (sc_text_matches(name, MANAGED_HEADER))
        return sc_input_fail(error,
                             "Host, Proxy-* and the headers that frame a request cannot be set; drop it");
    if (g_ascii_strcasecmp(name, "Cookie") == 0)
        return sc_option_set_cookie(content, field, error);
    if (g_ascii_strcasecmp(name, "Authorization") == 0 &&
        !check_no_authorization(credentials_of(field), error))
        return false;
    sc_credentials_add_header(credentials_of(field), name, content);
    return true;
}

bool sc_option_set_basic_auth(const char *value, ScOptionField field, GError **error)
{
    if (!check_one_line(value, error) || !check_no_authorization(credentials_of(field), error))
        return false;
    if (strchr(value, ':') == NULL)
        return sc_input_fail(error, "write it as USER:PASSWORD");
    sc_credentials_set_basic_auth(credentials_of(field), value);
    return true;
}

bool sc_option_set_site_password(const char *value, ScOptionField field, GError **error)
{
    credentials_of(field)->site_password = g_strdup(value);
    return check_one_line(value, error);
}

bool sc_option_set_user(const char *value, ScOptionField field, GError **error)
{
    credentials_of(field)->user = g_strdup(value);
    return check_one_line(value, error);
}

bool sc_option_set_password(const char *value, ScOptionField field, GError **error)
{
    credentials_of(field)->password = g_strdup(value);
    return check_one_line(value, error);
}
