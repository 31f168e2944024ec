/* Pairs the elements, the controls and the files of a page with those of the same page on the reference. */
#pragma once

#include "model/facts.h"
#include "model/gathered/look.h"
#include "model/pairing/pair.h"

typedef struct {
    int *to_before;   /* For each element of `now`, its peer, or SC_NO_ELEMENT. */
    int *to_now;      /* The other way. */
    bool *is_renamed; /* For each element of `now`: it has only its peer's place, and other words. */
} ScPeers;

/* By what the elements are, whatever their classes and positions. Worked out once for two whole drawings, and
 * kept in `now`. */
const ScPeers *sc_look_peers(const ScLook *now, const ScLook *before);

/* A key of what the element says or shows, or 0 if that is nothing. */
ScKey sc_content_key(const ScDrawn *elements, int index);

/* The reference's control that stands for `control`, also if it was renamed. NULL if there is none, or if
 * `reference` is NULL. The answer is kept in the control until either side lists more, so asking is cheap. */
ScControl *sc_control_peer(const ScExploration *own, const ScControl *control,
                           const ScExploration *reference);

/* For each address (const char *) of `ours`, the index of the same file in `theirs`, or SC_NO_PEER. Origins,
 * hashes and versions do not count, and if files `may_move`, nor do folders. Each file stands for only one,
 * since two chunks may differ in nothing but their hashes. The caller frees the result. */
int *sc_pair_files(const GPtrArray *ours, const GPtrArray *theirs, bool may_move);
