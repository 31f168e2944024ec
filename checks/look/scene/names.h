/* How findings speak of an element. */
#pragma once

#include "checks/look/scene/scene.h"

/* A selector that finds it. " >>> " enters a shadow root. */
char *sc_scene_selector(const ScScene *scene, int index);
/* Its tag and first classes. */
char *sc_drawn_selector_step(const ScDrawn *element);
/* Its id, or its template name: for people, and the same on every page. */
char *sc_scene_short_selector(const ScScene *scene, int index);
/* Its tag and first classes, after those of its parent if it has none: alike for what one template made. */
char *sc_scene_template_name(const ScScene *scene, int index);
/* Its text or label, or else the short selector. */
char *sc_scene_name(const ScScene *scene, int index);
/* As in `"Add to basket" and 11 more buttons`. `members` are indexes, and not none. */
char *sc_scene_phrase(const ScScene *scene, const GArray *members);
