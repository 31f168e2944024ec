/* A picture of the place where a cause shows, on one of the two sites. */
#pragma once

#include "model/json.h"
#include "model/rule.h"

/* In CSS pixels from the picture's corner. */
typedef struct {
    int x, y, width, height;
} ScPictureMark;

/* It owns all its members. */
typedef struct {
    char *key; /* See sc_picture_key. */
    bool of_reference;
    ScScreen screen;
    bool after_steps; /* Of the state that the finding's steps lead to, and not of the page as it loaded. */
    cJSON *aim;       /* What to look for: an Aim, which inject/collector/picture.js describes. */

    /* Once it has been taken. */
    GBytes *jpeg;
    int width, height; /* In CSS pixels. */
    GArray *marks;     /* ScPictureMark: drawn over the picture, out of reach of the page's CSS. */
    cJSON *frame;      /* With this in its aim, the other site's picture shows the same place. */
} ScPicture;

/* Equal for the findings of one cause. */
char *sc_picture_key(const ScRule *rule, const ScFinding *finding);

/* Takes `aim`. */
ScPicture *sc_picture_new(const char *key, cJSON *aim);

/* An empty list that owns its ScPicture. */
GPtrArray *sc_pictures_new(void);

/* The last one that fits, or NULL. `pictures` may be NULL. */
ScPicture *sc_pictures_find(const GPtrArray *pictures, const char *key, bool of_reference);

/* Moves the pictures of `*from` to the end of `*to`. Either list may be NULL, and `*from` then is. */
void sc_pictures_move(GPtrArray **from, GPtrArray **to);
