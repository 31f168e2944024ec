/* The sides of an element's look that are compared, and how each is put in words. */
#pragma once

#include "checks/look/scene/scene.h"

typedef enum {
    SC_ASPECT_OF_ANY,
    SC_ASPECT_OF_TEXT,    /* It is inherited, so it counts where there is text to show it. */
    SC_ASPECT_OF_PAINTED, /* It shows only on a background, a border or an image. */
    SC_ASPECT_OF_SIZE,    /* Not where a script sets it from data, as for a progress bar. */
    SC_ASPECT_OF_PARENT,  /* It lays out children. */
} ScAspectScope;

typedef struct {
    const char *name;
    ScCss property;
    ScAspectScope scope;
    bool is_layout; /* It counts only if something moved. */
} ScAspect;

/* Ends with a row that has no name. */
extern const ScAspect sc_aspects[];

bool sc_aspect_applies(const ScAspect *aspect, const ScScene *scene, int index);
/* If a visitor could tell the two apart by it, gives both values as people read them. The caller frees those.
 */
bool sc_aspect_differs(const ScAspect *aspect, const ScDrawn *before, const ScDrawn *now, char **old_value,
                       char **new_value);
/* Whether `now` is `before` with each length in pixels kept or times `ratio`, which is not 1. */
bool sc_values_scale_by(const char *before, const char *now, double ratio);
