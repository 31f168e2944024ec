/* What finds the faults of each rule, and then puts each in words. One file of this folder has each. */
#pragma once

#include "checks/look/faults.h"

/* Each gives its faults a message or a reason; any cause; and a subject, unless that is the first member's
 * name. */
typedef void ScDetector(ScReview *review);
ScDetector sc_detect_sideways, sc_detect_covered, sc_detect_invisible, sc_detect_distorted,
    sc_detect_viewport, sc_detect_hidden, sc_detect_landmarks, sc_detect_controls, sc_detect_layout,
    sc_detect_style_lost, sc_detect_changes;

/* Whether it shows as a divider, a swatch or an icon made of CSS. Not a bar that data sizes, nor a backdrop.
 */
bool sc_scene_is_decoration(const ScScene *scene, int index);
/* Adds the changes of look that are empty boxes, ::before or ::after, now clipped or gone. */
void sc_review_find_lost_decoration(ScReview *review);

/* Drops the faults that only come of a moved breakpoint. `other` is of the same page at another width. */
void sc_review_excuse_by_other_width(ScReview *review, const ScReview *other);

/* Whether the element was seen after one of the run's presses. */
bool sc_review_press_showed(ScReview *review, int index);
/* Whether the element, of either scene, is now in a later step of one of the preview's forms. */
bool sc_review_is_in_later_step(const ScReview *review, const ScScene *scene, int index);
/* The excuse for hiding `root`, or the rest of it, if a visitor seems to have a way to it. Or NULL. */
const char *sc_review_guess_way_to(ScReview *review, int root, int hider, ScUnseen how);
/* Whether the preview has a new button, which may stand for a navigation or a search box that is gone. */
bool sc_review_has_new_opener(const ScReview *review, const char *pattern);
/* Whether `cutter` ends the text at `index` with an ellipsis or a fade. */
bool sc_scene_trails_off(const ScScene *scene, int index, int cutter);
