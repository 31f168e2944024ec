/* Which findings can be seen, and what a picture of one looks for. */
#pragma once

#include "model/gathered/picture.h"
#include "model/run.h"

/* About so many findings of a run get pictures. */
#define SC_MAX_PICTURED 100

/* Counts the pictures of each rule and cause. */
typedef struct ScPictureTally ScPictureTally;

ScPictureTally *sc_picture_tally_new(void);
void sc_picture_tally_free(ScPictureTally *tally);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScPictureTally, sc_picture_tally_free)

/* If the finding can be seen and its cause still needs a picture, counts it and returns its place among its
 * rule's, from 1. Otherwise 0. */
unsigned sc_picture_tally_admit(ScPictureTally *tally, const ScFinding *finding);
unsigned sc_picture_tally_total(const ScPictureTally *tally);

/* Whether only the reference may show its place, as for what was lost. */
bool sc_picture_starts_on_reference(const ScFinding *finding);

/* A picture to take of one of the run's findings, and of those of its cause that follow it on its page. */
ScPicture *sc_picture_aim(const ScRun *run, const ScFinding *finding, bool of_reference);
