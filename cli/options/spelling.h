/* Finds the known name that a mistyped one was meant to be. */
#pragma once

#include <stddef.h>

typedef struct {
    const char *typed;
    const char *name; /* The best so far, or NULL while none is near. */
    size_t distance;
} ScNearest;

/* Keeps `name`, borrowed, if it is near and the nearest so far. */
void sc_nearest_offer(ScNearest *nearest, const char *name);
