/* Which findings can be seen, what a picture of one looks for, and which can be taken during the crawl. */
#pragma once

#include "engine/state.h"
#include "model/gathered/picture.h"

/* About so many findings of a run get pictures. */
#define SC_MAX_PICTURED 100

/* A tally (model/counts.h) counts the pictures of each rule and cause, and under this name all of them. */
#define SC_ALL_PICTURED ""

/* If the finding can be seen and its cause still needs a picture, counts it and returns its place among its
 * rule's, from 1. Otherwise 0. */
unsigned sc_picture_tally_admit(GHashTable *tally, const ScFinding *finding);

/* Whether only the reference may show its place, as for what was lost. */
bool sc_picture_starts_on_reference(const ScFinding *finding);

/* A picture to take of one of the run's findings, and of those of its cause that follow it on its page. */
ScPicture *sc_picture_aim(const ScRun *run, const ScFinding *finding, bool of_reference);

/* An ScLoad's `plan_picture`, whose `data` is the engine: the pictures that the page, by its own facts, is
 * the first to need. Or NULL. */
GPtrArray *sc_pictures_plan(const ScFacts *facts, void *data);
/* The same for a state that cannot be had again, so also in a run whose findings may turn out to be old. */
GPtrArray *sc_pictures_plan_state(const ScFacts *facts, void *data);
