/* Dialogs, pop-ups and consent banners: what lies over a page until the visitor closes it. */
#pragma once

#include "checks/look/scene/scene.h"

/* Sets each element's `dialog`, and returns whether there is one. */
bool sc_dialogs_find(ScScene *scene);
/* Whether what takes this element's clicks is a dialog or its backdrop. */
bool sc_dialogs_excuse(const ScScene *scene, int index);
