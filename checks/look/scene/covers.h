/* What lies in front of an element. */
#pragma once

#include "checks/look/scene/scene.h"

/* The outermost element around the interceptor that is not also around `index`, or an interceptor that is. */
int sc_scene_cover(const ScScene *scene, int index);
/* The same, or where that is only a part of the page, the floating element in it that holds the interceptor.
 */
int sc_scene_floating_cover(const ScScene *scene, int index);
/* Whether an ancestor takes its clicks, and not by a ::before or ::after that lies on top. */
bool sc_scene_is_below_ancestor(const ScScene *scene, int index);
/* Whether something opaque is in front of it wherever the page is scrolled to, a dialog aside. */
bool sc_scene_is_behind(const ScScene *scene, int index);
/* Whether it and `cover` take turns in one place, as slides that fade do, or the two faces of a card. */
bool sc_scene_is_stacked(const ScScene *scene, int index, int cover);
