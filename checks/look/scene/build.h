/* Works out the scene of a drawn page. */
#pragma once

#include "checks/look/scene/scene.h"

/* It borrows `look`. */
ScScene *sc_scene_new(const ScLook *look);
void sc_scene_free(ScScene *scene);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScScene, sc_scene_free)
