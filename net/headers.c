/* The headers of one answer, as libcurl reads them. Its own curl_easy_header is newer than Ubuntu 22.04. */
#include "net/hop.h"

#define MAX_LINES 1000

size_t sc_headers_take_line(char *bytes, G_GNUC_UNUSED size_t one, size_t length, void *lines)
{
    GPtrArray *kept = lines;
    g_autofree char *line = g_strchomp(g_strndup(bytes, length));
    /* A proxy's answer, or a 103, comes before the real one. */
    if (g_str_has_prefix(line, "HTTP/")) {
        g_ptr_array_set_size(kept, 0);
    } else if (g_ascii_isspace(*line) && kept->len > 0) {
        g_autofree char *folded = kept->pdata[kept->len - 1];
        kept->pdata[kept->len - 1] = g_strconcat(folded, " ", g_strchug(line), NULL);
    } else if (*line != '\0' && kept->len < MAX_LINES) {
        g_ptr_array_add(kept, g_steal_pointer(&line));
    }
    return length;
}
