/* Pairs the elements of two drawings of a page by what they are, whatever their classes and positions. */
#pragma once

#include "checks/look/scene/scene.h"

typedef struct {
    int *to_before;   /* For each element of `now`, its peer, or SC_NO_ELEMENT. */
    int *to_now;      /* The other way. */
    bool *is_renamed; /* For each element of `now`: it has only its peer's place, and other words. */
} ScPeers;

ScPeers *sc_peers_new(const ScScene *now, const ScScene *before);
void sc_peers_free(ScPeers *peers);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScPeers, sc_peers_free)

/* A hash of what a piece says, or 0 for an element that says nothing. */
guint sc_scene_content(const ScScene *scene, int index);
