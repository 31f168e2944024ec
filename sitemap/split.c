#include "sitemap/split.h"

#include "sitemap/protocol.h"

#include <glib.h>
#include <string.h>

/* Room for the declaration and the root's tags. */
#define FRAME_BYTES 256

unsigned sc_split_place(ScSplit *split, size_t entry_bytes)
{
    if (split->parts == 0 || split->urls == SC_MAX_SITEMAP_URLS ||
        split->bytes + entry_bytes > SC_MAX_SITEMAP_BYTES - FRAME_BYTES)
        *split = (ScSplit){.parts = split->parts + 1};
    split->urls++;
    split->bytes += entry_bytes;
    return split->parts;
}

char *sc_split_part_name(const char *file_name, unsigned part)
{
    const char *dot = strrchr(file_name, '.');
    int stem = (int)(dot != NULL && dot != file_name ? (size_t)(dot - file_name) : strlen(file_name));
    return g_strdup_printf("%.*s-%u%s", stem, file_name, part, file_name + stem);
}
