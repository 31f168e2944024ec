/* Takes the pictures that the new causes still lack, by loading their pages again. */
#pragma once

#include "engine/state.h"

typedef struct ScRetakes ScRetakes;

/* NULL if there is none to take. `on_done` gets the engine. */
ScRetakes *sc_retakes_start(ScEngine *engine, void (*on_done)(ScEngine *engine));
/* Accepts NULL. */
void sc_retakes_free(ScRetakes *retakes);
