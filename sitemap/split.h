/* Divides XML entries among numbered parts, each within the protocol's limits. */
#pragma once

#include <stddef.h>

/* Starts as {0}. */
typedef struct {
    unsigned parts;
    size_t urls; /* In the last part. */
    size_t bytes;
} ScSplit;

/* Places the next entry, and returns the number of its part, from 1. */
unsigned sc_split_place(ScSplit *split, size_t entry_bytes);

/* "sitemap.xml" and 2 give "sitemap-2.xml". */
char *sc_split_part_name(const char *file_name, unsigned part);
