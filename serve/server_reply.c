#include "serve/server_reply.h"

#include <string.h>

static const struct {
    int status;
    const char *phrase;
} phrases[] = {
    {200, "OK"},
    {206, "Partial Content"},
    {301, "Moved Permanently"},
    {302, "Found"},
    {400, "Bad Request"},
    {403, "Forbidden"},
    {404, "Not Found"},
    {405, "Method Not Allowed"},
    {410, "Gone"},
    {416, "Range Not Satisfiable"},
    {431, "Request Header Fields Too Large"},
    {500, "Internal Server Error"},
    {501, "Not Implemented"},
};

static const char *phrase_of(int status)
{
    for (size_t i = 0; i < G_N_ELEMENTS(phrases); i++) {
        if (phrases[i].status == status)
            return phrases[i].phrase;
    }
    return "";
}

ScReply sc_reply_plain(int status)
{
    char *text = g_strdup_printf("%d %s\n", status, phrase_of(status));
    return (ScReply){.status = status,
                     .content_type = "text/plain; charset=utf-8",
                     .cache_control = "no-store",
                     .body = g_bytes_new_take(text, strlen(text))};
}

static void add_header(GString *head, const char *name, const char *value)
{
    if (value != NULL)
        g_string_append_printf(head, "%s: %s\r\n", name, value);
}

static GString *start_head(int status, ScRange range, size_t size)
{
    if (range.kind != SC_RANGE_WHOLE)
        status = range.kind == SC_RANGE_PART ? 206 : 416;
    GString *head = g_string_new(NULL);
    g_string_printf(head, "HTTP/1.1 %d %s\r\nContent-Length: %zu\r\n", status, phrase_of(status),
                    range.length);
    if (range.kind == SC_RANGE_PART)
        g_string_append_printf(head, "Content-Range: bytes %zu-%zu/%zu\r\n", range.offset,
                               range.offset + range.length - 1, size);
    if (range.kind == SC_RANGE_UNSATISFIABLE)
        g_string_append_printf(head, "Content-Range: bytes */%zu\r\n", size);
    return head;
}

ScWireReply sc_server_reply_encode(ScReply reply, const ScServerRequest *request)
{
    g_autoptr(GBytes) body = reply.body != NULL ? reply.body : g_bytes_new(NULL, 0);
    g_autofree char *location = reply.location;
    size_t size = g_bytes_get_size(body);
    ScRange range =
        sc_server_request_range(request != NULL && reply.status == 200 ? request->range : NULL, size);

    GString *head = start_head(reply.status, range, size);
    add_header(head, "Content-Type", reply.content_type);
    add_header(head, "Cache-Control", reply.cache_control);
    add_header(head, "Location", location);
    add_header(head, "Accept-Ranges", reply.status == 200 ? "bytes" : NULL);
    add_header(head, "Allow", reply.status == 405 ? "GET, HEAD" : NULL);
    add_header(head, "Connection", request == NULL || request->last ? "close" : NULL);
    g_string_append(head, "\r\n");
    bool head_only = request != NULL && g_str_equal(request->method, "HEAD");
    return (ScWireReply){head, g_bytes_new_from_bytes(body, range.offset, head_only ? 0 : range.length)};
}

void sc_server_reply_clear(ScWireReply *wire)
{
    if (wire->head != NULL)
        g_string_free(g_steal_pointer(&wire->head), TRUE);
    g_clear_pointer(&wire->body, g_bytes_unref);
}
