/* Loads a page of one site again for its findings' pictures, and repeats the presses that showed them. */
#pragma once

#include "engine/state.h"

typedef struct ScRetake ScRetake;

/* The pictures go to `page`, one of the run's. Where the other site has one, it shows the same place. */
ScRetake *sc_retake_new(ScEngine *engine, ScPage *page, bool of_reference);
void sc_retake_free(ScRetake *retake);

void sc_retake_add(ScRetake *retake, const ScFinding *finding);
/* `on_done` may free the retake. */
void sc_retake_start(ScRetake *retake, void (*on_done)(void *data), void *data);

/* Whether the finding can be shown again. A journey's cannot, since it is never repeated. */
bool sc_retake_is_possible(const ScPage *page, const ScFinding *finding);

/* The page's picture of the finding on that site, or NULL. */
const ScPicture *sc_retake_find(const ScPage *page, const ScFinding *finding, bool of_reference);
