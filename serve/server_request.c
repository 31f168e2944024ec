#include "serve/server_request.h"

#include "model/url.h"

#include <string.h>

size_t sc_server_request_measure(const char *bytes, size_t length)
{
    for (size_t i = 0; i + 1 < length; i++) {
        if (bytes[i] != '\n')
            continue;
        if (bytes[i + 1] == '\n')
            return i + 2;
        if (i + 2 < length && bytes[i + 1] == '\r' && bytes[i + 2] == '\n')
            return i + 3;
    }
    return 0;
}

static bool has_control(const char *text)
{
    while (*text != '\0' && !g_ascii_iscntrl(*text))
        text++;
    return *text != '\0';
}

static bool read_request_line(ScServerRequest *request, const char *line)
{
    g_auto(GStrv) words = g_strsplit(line, " ", 4);
    if (g_strv_length(words) != 3 || has_control(line) || !g_str_has_prefix(words[2], "HTTP/1."))
        return false;
    /* RFC 9112 has servers accept a whole URL here, as a proxy would get. */
    const char *target = sc_url_text_local(words[1]);
    if (*target != '/')
        return false;
    size_t length = strcspn(target, "?");
    request->method = g_strdup(words[0]);
    request->path = g_strndup(target, length);
    request->query = target[length] == '?' ? g_strdup(target + length + 1) : NULL;
    request->last = g_str_equal(words[2], "HTTP/1.0");
    return true;
}

static bool read_header(ScServerRequest *request, const char *line)
{
    g_autofree char *name = g_ascii_strdown(line, -1);
    char *colon = strchr(name, ':');
    if (colon == NULL)
        return false;
    *colon = '\0';
    const char *value = g_strstrip(colon + 1);
    if (g_str_equal(name, "range") && request->range == NULL)
        request->range = g_strdup(value);
    /* Bodies are never read, so nothing after one can be taken for a request. */
    bool has_body = g_str_equal(name, "transfer-encoding") ||
                    (g_str_equal(name, "content-length") && !g_str_equal(value, "0"));
    request->last |= has_body || (g_str_equal(name, "connection") && strstr(value, "close") != NULL);
    return true;
}

ScServerRequest *sc_server_request_parse(const char *head, size_t length)
{
    if (memchr(head, '\0', length) != NULL)
        return NULL;
    g_autofree char *text = g_strndup(head, length);
    g_auto(GStrv) lines = g_strsplit(g_strstrip(text), "\n", -1);
    g_autoptr(ScServerRequest) request = g_new0(ScServerRequest, 1);
    if (lines[0] == NULL || !read_request_line(request, g_strchomp(lines[0])))
        return NULL;
    for (char **line = lines + 1; *line != NULL; line++) {
        if (!read_header(request, *line))
            return NULL;
    }
    return g_steal_pointer(&request);
}

void sc_server_request_free(ScServerRequest *request)
{
    if (request == NULL)
        return;
    g_free(request->method);
    g_free(request->path);
    g_free(request->query);
    g_free(request->range);
    g_free(request);
}

static bool read_position(const char *text, guint64 *position)
{
    return g_ascii_string_to_unsigned(text, 10, 0, G_MAXINT64, position, NULL);
}

ScRange sc_server_request_range(const char *header, size_t size)
{
    ScRange whole = {SC_RANGE_WHOLE, 0, size};
    if (header == NULL || !g_str_has_prefix(header, "bytes="))
        return whole;
    g_auto(GStrv) ends = g_strsplit(header + strlen("bytes="), "-", 2);
    if (g_strv_length(ends) != 2)
        return whole;
    guint64 first = 0;
    guint64 last = G_MAXINT64;
    guint64 suffix = 0;
    if (*ends[0] == '\0' && read_position(ends[1], &suffix))
        first = size - MIN(suffix, size);
    else if (!read_position(ends[0], &first) || (*ends[1] != '\0' && !read_position(ends[1], &last)) ||
             last < first)
        return whole;
    if (first >= size)
        return (ScRange){SC_RANGE_UNSATISFIABLE, 0, 0};
    return (ScRange){SC_RANGE_PART, first, MIN(last + 1, size) - first};
}

bool sc_server_request_reads(const ScServerRequest *request)
{
    return g_str_equal(request->method, "GET") || g_str_equal(request->method, "HEAD");
}
