#include "model/http/response.h"

#include "model/each.h"
#include "model/text.h"

#include <string.h>

void sc_response_free(ScResponse *response)
{
    if (response == NULL)
        return;
    sc_url_free(response->url);
    g_free(response->reason);
    g_free(response->content_type);
    g_free(response->location);
    g_ptr_array_unref(response->cookies);
    g_clear_pointer(&response->headers, g_ptr_array_unref);
    g_string_free(response->body, TRUE);
    g_free(response);
}

bool sc_status_is_success(int status)
{
    return status >= 200 && status < 300;
}

bool sc_type_is_html(const char *content_type)
{
    return sc_text_equal(content_type, "text/html") || sc_text_equal(content_type, "application/xhtml+xml");
}

const char *sc_headers_find(const GPtrArray *lines, const char *name, size_t index)
{
    size_t length = strlen(name);
    SC_EACH_POINTER (const char, line, lines) {
        if (g_ascii_strncasecmp(line, name, length) == 0 && line[length] == ':' && index-- == 0)
            return line + length + 1 + strspn(line + length + 1, " \t");
    }
    return NULL;
}
