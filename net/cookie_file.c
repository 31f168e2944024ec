#include "net/cookie_file.h"

#include "model/error.h"
#include "model/text.h"

#include <curl/curl.h>
#include <string.h>

#define HTTP_ONLY "#HttpOnly_"

enum {
    DOMAIN,
    SUBDOMAINS,
    PATH,
    SECURE,
    EXPIRES,
    NAME,
    VALUE,
    FIELD_COUNT
};

bool sc_is_cookie_file(const char *text)
{
    return !sc_text_matches(text, "^\\s*[{[]") &&
           sc_text_matches(text, "(^|[\\r\\n])(#.*HTTP Cookie File|\\S+\\t(TRUE|FALSE)\\t)");
}

/* `line` is as libcurl lists a cookie, with every field there. */
static void add_cookie(const char *line, ScCredentials *credentials)
{
    bool http_only = g_str_has_prefix(line, HTTP_ONLY);
    g_auto(GStrv) fields = g_strsplit(line + (http_only ? strlen(HTTP_ONLY) : 0), "\t", FIELD_COUNT);
    g_autofree char *domain = g_ascii_strdown(fields[DOMAIN], -1);
    /* An address has no subdomains, and a browser refuses a cookie that says so. */
    bool is_address = *domain == '.' && g_hostname_is_ip_address(domain + 1);
    sc_credentials_add_cookie(credentials, &(ScCookie){.name = fields[NAME],
                                                       .value = fields[VALUE],
                                                       .domain = domain + is_address,
                                                       .path = fields[PATH],
                                                       .secure = g_str_equal(fields[SECURE], "TRUE"),
                                                       .http_only = http_only});
}

static bool read_line(CURL *engine, const char *line, ScCredentials *credentials)
{
    g_auto(GStrv) fields = g_strsplit(line, "\t", -1);
    if (g_strv_length(fields) < VALUE || strchr(line, ';') != NULL)
        return false;
    double expires = g_ascii_strtod(fields[EXPIRES], NULL);
    if (expires > 0 && expires * G_USEC_PER_SEC < (double)g_get_real_time())
        return true;
    /* libcurl would drop the empty expiry that Python writes, and keep the port that wget adds to a host. */
    g_free(fields[EXPIRES]);
    fields[EXPIRES] = g_strdup("0");
    if (sc_text_matches(fields[DOMAIN], "^[^:]+:\\d+$"))
        *strchr(fields[DOMAIN], ':') = '\0';
    g_autofree char *plain = g_strjoinv("\t", fields);

    /* One at a time, since the engine does not say which it refused. */
    struct curl_slist *listed = NULL;
    curl_easy_setopt(engine, CURLOPT_COOKIELIST, "ALL");
    curl_easy_setopt(engine, CURLOPT_COOKIELIST, plain);
    curl_easy_getinfo(engine, CURLINFO_COOKIELIST, &listed);
    if (listed == NULL)
        return false;
    add_cookie(listed->data, credentials);
    curl_slist_free_all(listed);
    return true;
}

bool sc_cookie_file_read(const char *text, const char *path, ScCredentials *credentials, GError **error)
{
    g_auto(GStrv) lines = g_regex_split_simple("\\r\\n?|\\n", text, 0, 0);
    CURL *engine = curl_easy_init();
    guint at = 0;
    for (; lines[at] != NULL; at++) {
        const char *line = g_strchug(lines[at]);
        bool is_comment = *line == '#' && !g_str_has_prefix(line, HTTP_ONLY);
        if (*line != '\0' && !is_comment && !read_line(engine, line, credentials))
            break;
    }
    curl_easy_cleanup(engine);
    return lines[at] == NULL ||
           sc_input_fail(error,
                         "%s:%u: not a cookie that a browser can send. A line of a Netscape cookies.txt has "
                         "domain, subdomains, path, secure, expiry, name and value, with tabs between them",
                         path, at + 1);
}
