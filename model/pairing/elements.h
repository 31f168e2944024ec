/* Pairs the elements of two drawings of a page by what they are, whatever their classes and positions. */
#pragma once

#include "model/gathered/look.h"
#include "model/pairing/pair.h"

typedef struct {
    int *to_before;   /* For each element of `now`, its peer, or SC_NO_ELEMENT. */
    int *to_now;      /* The other way. */
    bool *is_renamed; /* For each element of `now`: it has only its peer's place, and other words. */
} ScPeers;

/* Worked out once for two whole drawings, and kept in `now`. */
const ScPeers *sc_look_peers(const ScLook *now, const ScLook *before);

/* A key of what the element says or shows, or 0 if that is nothing. */
ScKey sc_content_key(const ScDrawn *elements, int index);
