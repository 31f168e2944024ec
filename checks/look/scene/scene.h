/* What a visitor can see of a drawn page, worked out for each element. */
#pragma once

#include "checks/look/scene/css.h"
#include "model/text.h"

typedef enum {
    SC_SEEN,
    SC_UNSEEN_DISPLAY,
    SC_UNSEEN_VISIBILITY,
    SC_UNSEEN_OPACITY,
    SC_UNSEEN_NO_SIZE,
    SC_UNSEEN_CLIPPED,
    SC_UNSEEN_OFF_PAGE,
} ScUnseen;

/* Where something can be seen, by scrolling if need be. */
typedef struct {
    ScRect rect;
    int left_by, top_by, right_by, bottom_by; /* What ends it there, or SC_NO_ELEMENT for the page. */
} ScRegion;

typedef struct {
    ScContent content;
    ScUnseen unseen;  /* Of its own text, or else of its box. */
    int hider;        /* The element that `unseen` is due to. */
    bool has_content; /* It is or holds a text, an image or a control. */
    bool shows;       /* One of those is seen. */
    bool has_control; /* One of those is a control. */
    bool is_left_out, is_decorative, is_disabled, is_message; /* These hold for all that is inside. */
    double opacity;                                           /* With that of its ancestors. */
    ScRegion outer, inner;                                    /* For its box, and for what it holds. */
    int layer;   /* The nearest element, itself included, that scrolls or stays put apart from the page. */
    int control; /* The control that it is, or is in. */
    int dialog;  /* The dialog, pop-up or consent banner that it is in. */
    guint kind;  /* Alike for elements that one template made. */

    /* A review sets these from the page's other drawings. */
    bool was_shown;         /* It was on show before the press that led here. */
    bool is_revealed;       /* Its styles hid it before that press, and do not now. */
    bool is_shown_by_press; /* See sc_review_press_showed. */
} ScVisual;

typedef struct {
    const ScLook *look;
    const ScDrawn *elements;
    ScVisual *visuals;
    int count;
    int body; /* Without such an element, 0. */
    bool has_dialog;
} ScScene;

/* Whether its styles hide it, as they do a closed menu. */
static inline bool sc_visual_is_put_away(const ScVisual *visual)
{
    return !visual->shows && visual->unseen != SC_SEEN && visual->unseen <= SC_UNSEEN_OPACITY;
}

/* Whether it, or something in it, can be seen. */
static inline bool sc_visual_is_on_show(const ScVisual *visual)
{
    return visual->shows || visual->unseen == SC_SEEN;
}

/* Whether `inner` is `outer` or inside it. */
static inline bool sc_scene_holds(const ScScene *scene, int outer, int inner)
{
    return outer != SC_NO_ELEMENT && inner >= outer && inner < scene->elements[outer].end;
}

static inline ScRect sc_scene_line(const ScScene *scene, int index, guint line)
{
    return g_array_index(scene->look->lines, ScRect, scene->elements[index].first_line + line);
}

/* Whether it is a text, an image or a control that can be seen. */
bool sc_scene_shows_content(const ScScene *scene, int index);
/* Whether it is a link, as against a button or a field. */
bool sc_drawn_is_link(const ScDrawn *element);
bool sc_drawn_is_field(const ScDrawn *element);
bool sc_drawn_is_out_of_flow(const ScDrawn *element);
/* What takes the clicks meant for this element, if that is not itself. */
int sc_scene_interceptor(const ScScene *scene, int index);
/* Whether next to nothing of its box is clipped. */
bool sc_scene_is_whole(const ScScene *scene, int index);

/* The child of their common ancestor that holds `index`. */
int sc_scene_branch(const ScScene *scene, int index, int other);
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

/* Sets each element's `dialog`, and returns whether there is one. */
bool sc_dialogs_find(ScScene *scene);
/* Whether what takes this element's clicks is a dialog or its backdrop. */
bool sc_scene_is_behind_dialog(const ScScene *scene, int index);

/* Fills in the element's outer and inner region. Those of the elements before it must be there. */
void sc_regions_find(ScScene *scene, int index);
/* Whether any of its text, or else of its box, is within its region. If not, sets `hider`. */
ScUnseen sc_regions_judge(const ScScene *scene, int index, int *hider);
/* Whether `rect` sticks out of the region. Sets `by` to what ends it on the side where it does so most. */
bool sc_region_is_passed(const ScRegion *region, ScRect rect, int *by);
/* Whether a visitor can scroll the window along that axis, which is SC_CSS_OVERFLOW_X or _Y. */
bool sc_window_scrolls(const ScScene *scene, ScCss axis);

/* A selector that finds it. " >>> " enters a shadow root or a frame. */
char *sc_scene_selector(const ScScene *scene, int index);
char *sc_drawn_tag_and_classes(const ScDrawn *element);
/* Its id, or its template name: for people, and the same on every page. */
char *sc_scene_short_selector(const ScScene *scene, int index);
/* Its tag and first classes, after those of its parent if it has none: alike for what one template made. */
char *sc_scene_template_name(const ScScene *scene, int index);
/* Its text or label, or else the short selector. */
char *sc_scene_name(const ScScene *scene, int index);
/* As in `"Add to basket" and 11 more buttons`. `members` are indexes, and not none. */
char *sc_scene_phrase(const ScScene *scene, const GArray *members);

/* It borrows `look`. */
ScScene *sc_scene_new(const ScLook *look);
void sc_scene_free(ScScene *scene);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScScene, sc_scene_free)
