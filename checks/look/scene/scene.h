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
    int left_by, top_by, right_by,
        bottom_by; /* What ends it on each side. SC_NO_ELEMENT is the page's edge. */
} ScRegion;

typedef struct {
    ScContent content;
    ScUnseen unseen;                              /* Of its own text, or else of its box. */
    int hider;                                    /* The element that `unseen` is due to. */
    bool has_content;                             /* It is or holds a text, an image or a control. */
    bool shows;                                   /* One of those is seen. */
    bool is_left_out, is_decorative, is_disabled; /* These hold for all that is inside. */
    double opacity;                               /* With that of its ancestors. */
    ScRegion outer, inner;                        /* For its box, and for what it holds. */
    int layer;   /* The nearest element, itself included, that scrolls or stays put apart from the page. */
    int control; /* The control that it is, or is in. */
    int dialog;  /* The dialog, pop-up or consent banner that it is in. */
    guint kind;  /* Alike for elements that one template made. */
} ScVisual;

typedef struct {
    const ScLook *look;
    const ScDrawn *elements;
    ScVisual *visuals;
    int count;
    int body; /* Without such an element, 0. */
    bool has_dialog;
} ScScene;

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
