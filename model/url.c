#include "model/url.h"

#include "model/error.h"
#include "model/text.h"

#include <arpa/inet.h>
#include <string.h>

/* What Chromium percent-encodes in each part, beside controls, spaces and non-ASCII bytes. */
#define PATH_ESCAPES "\"<>^`{|}"
#define QUERY_ESCAPES "\"'<>"
#define FRAGMENT_ESCAPES "\"<>`"
#define SLASHES "/\\"

static char *escape(const char *text, size_t length, const char *escapes)
{
    GString *escaped = g_string_sized_new(length);
    for (size_t i = 0; i < length; i++) {
        unsigned char byte = (unsigned char)text[i];
        if (byte <= ' ' || byte >= 0x7F || strchr(escapes, byte) != NULL)
            g_string_append_printf(escaped, "%%%02X", byte);
        else
            g_string_append_c(escaped, (char)byte);
    }
    return g_string_free(escaped, FALSE);
}

/* 1 for ".", 2 for "..", else 0. A dot may be written %2e. */
static int dot_segment(const char *segment, size_t length)
{
    int dots = 0;
    for (size_t i = 0; i < length; dots++) {
        if (segment[i] == '.')
            i++;
        else if (length - i >= 3 && g_ascii_strncasecmp(segment + i, "%2e", 3) == 0)
            i += 3;
        else
            return 0;
    }
    return dots <= 2 ? dots : 0;
}

static char *parse_path(const char *text, size_t length)
{
    g_autofree char *escaped = escape(text, length, PATH_ESCAPES);
    GString *path = g_string_new("/");
    for (const char *segment = escaped + (*escaped != '\0');; segment++) {
        size_t size = strcspn(segment, SLASHES);
        int dots = dot_segment(segment, size);
        if (dots == 2 && path->len > 1) {
            g_string_truncate(path, path->len - 1);
            g_string_truncate(path, (size_t)(strrchr(path->str, '/') - path->str) + 1);
        } else if (dots == 0) {
            g_string_append_len(path, segment, (gssize)size);
            g_string_append(path, segment[size] != '\0' ? "/" : "");
        }
        segment += size;
        if (*segment == '\0')
            return g_string_free(path, FALSE);
    }
}

static char *parse_ipv6(const char *text)
{
    size_t length = strlen(text);
    if (text[length - 1] != ']')
        return NULL;
    g_autofree char *inner = g_strndup(text + 1, length - 2);
    struct in6_addr address;
    char spelled[INET6_ADDRSTRLEN];
    if (inet_pton(AF_INET6, inner, &address) != 1)
        return NULL;
    inet_ntop(AF_INET6, &address, spelled, sizeof spelled);
    if (strchr(spelled, '.') == NULL)
        return g_strdup_printf("[%s]", spelled);
    /* Browsers write an embedded IPv4 address in hexadecimal too. */
    const uint8_t *end = address.s6_addr + 12;
    *strrchr(spelled, ':') = '\0';
    return g_strdup_printf("[%s:%x:%x]", spelled, (unsigned)(end[0] << 8 | end[1]),
                           (unsigned)(end[2] << 8 | end[3]));
}

/* To a browser, a host that ends in a number is an address, such as 127.1 or 0x7f000001, or is invalid. */
static bool ends_in_number(const char *host)
{
    const char *end = host + strlen(host) - (g_str_has_suffix(host, ".") ? 1 : 0);
    const char *label = end;
    while (label > host && label[-1] != '.')
        label--;
    const char *digits_end = g_str_has_prefix(label, "0x") ? label + 2 + strspn(label + 2, "0123456789abcdef")
                                                           : label + strspn(label, "0123456789");
    return label < end && digits_end == end;
}

static char *parse_ipv4(const char *host)
{
    struct in_addr address;
    char spelled[INET_ADDRSTRLEN];
    g_autofree char *numbers = g_strndup(host, strlen(host) - (g_str_has_suffix(host, ".") ? 1 : 0));
    g_autofree char *padded = sc_text_replace(numbers, "0x", "0x0");
    return inet_aton(padded, &address) != 0 ? g_strdup(inet_ntop(AF_INET, &address, spelled, sizeof spelled))
                                            : NULL;
}

static char *parse_host(const char *text)
{
    if (*text == '[')
        return parse_ipv6(text);
    g_autofree char *decoded = g_uri_unescape_string(text, NULL);
    if (decoded == NULL || !g_utf8_validate(decoded, -1, NULL))
        return NULL;
    g_autofree char *host =
        g_str_is_ascii(decoded) ? g_ascii_strdown(decoded, -1) : g_hostname_to_ascii(decoded);
    if (host == NULL || *host == '\0' ||
        host[strspn(host, "abcdefghijklmnopqrstuvwxyz0123456789-._~")] != '\0')
        return NULL;
    return ends_in_number(host) ? parse_ipv4(host) : g_steal_pointer(&host);
}

static bool parse_authority(ScUrl *url, const char *text, size_t length)
{
    g_autofree char *authority = g_strndup(text, length);
    char *at_sign = strrchr(authority, '@');
    char *host = at_sign != NULL ? at_sign + 1 : authority;
    char *colon = strrchr(host, ':');
    guint64 default_port = url->secure ? 443 : 80;
    guint64 port = default_port;
    if (colon != NULL && strchr(colon, ']') == NULL) {
        *colon = '\0';
        if (colon[1] != '\0' && !g_ascii_string_to_unsigned(colon + 1, 10, 0, G_MAXUINT16, &port, NULL))
            return false;
    }
    url->host = parse_host(host);
    if (url->host == NULL)
        return false;
    url->port = (int)port;
    const char *scheme = url->secure ? "https" : "http";
    url->origin = port == default_port ? g_strdup_printf("%s://%s", scheme, url->host)
                                       : g_strdup_printf("%s://%s:%d", scheme, url->host, url->port);
    return true;
}

static void parse_local(ScUrl *url, const char *text)
{
    size_t length = strcspn(text, "?#");
    url->path = parse_path(text, length);
    text += length;
    if (*text == '?') {
        length = strcspn(++text, "#");
        url->query = escape(text, length, QUERY_ESCAPES);
        text += length;
    }
    if (*text == '#')
        url->fragment = escape(text + 1, strlen(text + 1), FRAGMENT_ESCAPES);
    url->href = g_strconcat(url->origin, url->path, url->query ? "?" : "", url->query ? url->query : "",
                            url->fragment ? "#" : "", url->fragment ? url->fragment : "", NULL);
}

/* Browsers drop tabs and line breaks anywhere in a URL, and spaces and controls around it. */
static char *tidy(const char *text)
{
    GString *tidied = g_string_new(NULL);
    for (const char *at = text; *at != '\0'; at++) {
        if (strchr("\t\r\n", *at) == NULL && (tidied->len > 0 || (unsigned char)*at > ' '))
            g_string_append_c(tidied, *at);
    }
    while (tidied->len > 0 && (unsigned char)tidied->str[tidied->len - 1] <= ' ')
        g_string_truncate(tidied, tidied->len - 1);
    return g_string_free(tidied, FALSE);
}

static char *join(const ScUrl *base, const char *reference)
{
    if (strspn(reference, SLASHES) >= 2)
        return g_strconcat(base->secure ? "https:" : "http:", reference, NULL);
    size_t kept = strlen(base->origin);
    if (*reference == '\0' || *reference == '#')
        kept = strcspn(base->href, "#");
    else if (*reference == '?')
        kept += strlen(base->path);
    else if (strchr(SLASHES, *reference) == NULL)
        kept += (size_t)(strrchr(base->path, '/') - base->path) + 1;
    return g_strdup_printf("%.*s%s", (int)kept, base->href, reference);
}

static ScUrl *parse_absolute(const char *text)
{
    bool secure = g_ascii_strncasecmp(text, "https:", 6) == 0;
    if (!secure && g_ascii_strncasecmp(text, "http:", 5) != 0)
        return NULL;
    const char *authority = strchr(text, ':') + 1;
    authority += strspn(authority, SLASHES);
    size_t length = strcspn(authority, SLASHES "?#");

    g_autoptr(ScUrl) url = g_new0(ScUrl, 1);
    url->secure = secure;
    if (!parse_authority(url, authority, length))
        return NULL;
    parse_local(url, authority + length);
    return g_steal_pointer(&url);
}

ScUrl *sc_url_resolve(const ScUrl *base, const char *reference)
{
    if (reference == NULL)
        return NULL;
    g_autofree char *text = tidy(reference);
    g_autofree char *scheme = g_uri_parse_scheme(text);
    /* With the base's own scheme, "http:page" is still relative. */
    const char *rest = scheme != NULL ? text + strlen(scheme) + 1 : text;
    if (base == NULL || (scheme != NULL && !g_str_equal(scheme, base->secure ? "https" : "http")))
        return parse_absolute(text);
    g_autofree char *joined = join(base, rest);
    return parse_absolute(joined);
}

ScUrl *sc_url_parse(const char *text)
{
    return sc_url_resolve(NULL, text);
}

ScUrl *sc_url_from_user(const char *text, GError **error)
{
    g_autofree char *typed = tidy(text);
    bool has_scheme = sc_text_matches(typed, "^[a-z][a-z0-9+.-]*://");
    if (sc_text_matches(typed, "^([a-z]+://)?[^/?#]*@")) {
        sc_input_fail(error, "a URL cannot hold a user name or password; pass them with --basic-auth");
        return NULL;
    }
    g_autofree char *plain = g_strconcat(has_scheme ? "" : "http://", typed, NULL);
    g_autoptr(ScUrl) url = strchr("/.", *typed) == NULL ? sc_url_parse(plain) : NULL;
    if (url == NULL) {
        sc_input_fail(error, "\"%s\" is not an http or https URL", text);
        return NULL;
    }
    if (has_scheme || sc_url_is_loopback(url) || *url->host == '[' || g_hostname_is_ip_address(url->host))
        return g_steal_pointer(&url);
    g_autofree char *secure = g_strconcat("https://", typed, NULL);
    return sc_url_parse(secure);
}

ScUrl *sc_url_copy(const ScUrl *url)
{
    return sc_url_parse(url->href);
}

ScUrl *sc_url_on_origin(const ScUrl *url, const char *origin)
{
    g_autofree char *text = g_strconcat(origin, sc_url_local(url), NULL);
    return sc_url_parse(text);
}

void sc_url_free(ScUrl *url)
{
    if (url == NULL)
        return;
    g_free(url->href);
    g_free(url->origin);
    g_free(url->host);
    g_free(url->path);
    g_free(url->query);
    g_free(url->fragment);
    g_free(url);
}

const char *sc_url_local(const ScUrl *url)
{
    return url->href + strlen(url->origin);
}

bool sc_url_text_is_absolute(const char *text)
{
    return g_ascii_strncasecmp(text, "http://", strlen("http://")) == 0 ||
           g_ascii_strncasecmp(text, "https://", strlen("https://")) == 0;
}

const char *sc_url_text_local(const char *href)
{
    if (!g_str_has_prefix(href, "http://") && !g_str_has_prefix(href, "https://"))
        return href;
    const char *path = strchr(strchr(href, '/') + 2, '/');
    return path != NULL ? path : "/";
}

char *sc_url_normalize_escapes(const char *path)
{
    GString *normal = g_string_new(NULL);
    for (const char *at = path; *at != '\0'; at++) {
        bool escaped = *at == '%' && g_ascii_isxdigit(at[1]) && g_ascii_isxdigit(at[2]);
        int byte =
            escaped ? g_ascii_xdigit_value(at[1]) * 16 + g_ascii_xdigit_value(at[2]) : (unsigned char)*at;
        at += escaped ? 2 : 0;
        /* An escaped delimiter means something else than the delimiter, so it stays escaped. */
        const char *literal = escaped ? "-._~!'()*[]" : "-._~!'()*[]/?#&=+;,:@$";
        if (g_ascii_isalnum(byte) || (byte != 0 && strchr(literal, byte) != NULL))
            g_string_append_c(normal, (char)byte);
        else
            g_string_append_printf(normal, "%%%02X", (unsigned)byte);
    }
    return g_string_free(normal, FALSE);
}

char *sc_url_decode(const char *path)
{
    g_autofree char *decoded = g_uri_unescape_string(path, NULL);
    return decoded != NULL && g_utf8_validate(decoded, -1, NULL) ? g_steal_pointer(&decoded) : g_strdup(path);
}

bool sc_url_matches_glob(const ScUrl *url, char *const *globs)
{
    g_autofree char *decoded = globs != NULL ? sc_url_decode(url->path) : NULL;
    for (char *const *glob = globs; glob != NULL && *glob != NULL; glob++) {
        if (g_pattern_match_simple(*glob, url->path) || g_pattern_match_simple(*glob, decoded) ||
            g_pattern_match_simple(*glob, sc_url_local(url)))
            return true;
    }
    return false;
}

bool sc_url_same_origin(const ScUrl *a, const ScUrl *b)
{
    return g_str_equal(a->origin, b->origin);
}

bool sc_url_is_loopback(const ScUrl *url)
{
    return sc_host_is_within(url->host, "localhost") || g_str_equal(url->host, "[::1]") ||
           g_str_equal(url->host, "0.0.0.0") ||
           (g_str_has_prefix(url->host, "127.") && g_hostname_is_ip_address(url->host));
}

bool sc_url_is_local(const ScUrl *url)
{
    return sc_url_is_loopback(url) ||
           sc_text_matches(url->host, "^(10|192\\.168|172\\.(1[6-9]|2\\d|3[01]))(\\.\\d+)+$|^\\[f[cd]|"
                                      "^[^.\\[]+$|\\.(local|internal|lan)$");
}

bool sc_host_is_within(const char *host, const char *domain)
{
    if (!g_str_has_suffix(host, domain))
        return false;
    size_t extra = strlen(host) - strlen(domain);
    return extra == 0 || host[extra - 1] == '.';
}

const char *sc_host_without_www(const char *host)
{
    return g_str_has_prefix(host, "www.") ? host + 4 : host;
}
