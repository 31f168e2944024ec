/* A screenshot of a loaded page, with the elements at fault outlined. */
#pragma once

#include "crawler/visit/isolated_world.h"

#define SC_PICTURE_TIMEOUT_MS 5000

typedef struct ScPicture ScPicture;

/* Owns `jpeg`, which is NULL if the tab gave none. */
typedef void (*ScPictureFunc)(GBytes *jpeg, void *data);

/* `selectors` holds char *. Free `world` along with the picture. */
ScPicture *sc_picture_take(ScTab *tab, ScIsolatedWorld *world, const GPtrArray *selectors,
                           ScPictureFunc on_taken, void *data);
void sc_picture_free(ScPicture *picture);
