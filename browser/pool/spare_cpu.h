/* How many more pages the machine has room for. A loaded page spends most of its visit waiting for its own
 * timers, and meanwhile another can load. */
#pragma once

#include <glib.h>

/* It starts zeroed. */
typedef struct {
    unsigned pages;
    gint64 changed_ms;
    gint64 read_ms;
    guint64 idle_ms; /* Of all cores, at that time. */
} ScSpareCpu;

/* Now and then it adds a page if the cores were idle, up to `max_pages`, and takes one off if they were not.
 */
void sc_spare_cpu_update(ScSpareCpu *spare, unsigned max_pages, gint64 now_ms);
