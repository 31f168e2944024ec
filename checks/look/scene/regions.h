/* Where an element can be seen, given what clips it and what scrolls. */
#pragma once

#include "checks/look/scene/scene.h"

/* Fills in the element's outer and inner region. Those of the elements before it must be there. */
void sc_regions_find(ScScene *scene, int index);
/* Whether any of its text, or else of its box, is within its region. If not, sets `hider`. */
ScUnseen sc_regions_judge(const ScScene *scene, int index, int *hider);
/* What ends the region on a side that `rect` passes by more than `slack`. */
bool sc_region_is_passed(const ScRegion *region, ScRect rect, double slack, int *by);
/* Whether a visitor can scroll the window along that axis, which is SC_CSS_OVERFLOW_X or _Y. */
bool sc_window_scrolls(const ScScene *scene, ScCss axis);
