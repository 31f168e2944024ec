/* What the browser and the guard report of one press. What the page draws is js/press/effects.js's part. */
#pragma once

#include "browser/guard/guard.h"
#include "browser/visit/live_page.h"
#include "model/gathered/press.h"

typedef struct {
    const ScLivePage *page;
    ScFacts *loaded;   /* Keeps the strings. */
    ScPress *press;    /* From its click on; or NULL. */
    GHashTable *polls; /* The addresses, without queries, that a watched page asked for by itself. Or NULL. */
    bool has_left;     /* The document is gone. */
} ScActivity;

/* For sc_guarded_tab_prepare. */
ScGuardHandlers sc_activity_handlers(ScActivity *activity);
