/* Repairs XML on its way to a strict parser, and cuts it at start tags so that the parser can begin again
 * after a fault. libxml2's own recover mode is no use: it gives wrong URLs that look right.
 *
 * An ampersand that starts no predefined or numeric reference is escaped, so no entity is ever expanded.
 * Comments are dropped, and CDATA becomes escaped text. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef enum {
    SC_REPAIR_IN_MARKUP,
    SC_REPAIR_IN_COMMENT,
    SC_REPAIR_IN_CDATA,
} ScRepairState;

typedef struct {
    ScRepairState state;
    GString *output; /* Repaired text is appended here. The owner takes it away. */
    /* Called before a start tag is appended. `name` has any prefix, and is not terminated. */
    void (*on_tag)(const char *name, size_t length, void *data);
    void *data;
} ScRepair;

/* Repairs `input` and removes what it used. Unless `is_last`, a few bytes stay for the next call. */
void sc_repair_run(ScRepair *repair, GString *input, bool is_last);
