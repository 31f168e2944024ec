/* Turns the addresses in one sitemap into URLs. Nearly all of them repeat the origin of the one before and
 * have a path that parsing would not change, so those are not parsed again. */
#pragma once

#include "model/url.h"

/* Set the first two fields, which are borrowed, and zero the rest. */
typedef struct {
    const ScUrl *base;
    const char *origin; /* Every URL is moved onto this one, unless it is NULL. */
    ScUrl *parsed;
    ScUrl view;
} ScLocator;

/* NULL if `address` is no http(s) URL. The result lasts until the next call, and no longer than `address`. */
const ScUrl *sc_locate(ScLocator *locator, const char *address);

void sc_locator_clear(ScLocator *locator);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ScLocator, sc_locator_clear)
