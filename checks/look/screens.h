/* The reviews of one page: on the run's own screen, and on each other that it was drawn on. */
#pragma once

#include "checks/check.h"
#include "checks/look/review.h"

typedef struct {
    ScScreen screen;
    ScReview *review;
} ScScreenReview;

/* The run's own screen is first, then the phone, the tablets from the narrowest, and dark mode. A fault that
 * several show is dropped from all but the first. */
typedef struct {
    ScScreenReview at[SC_MAX_SCREENS + 1];
    int count; /* 0 if the page's look cannot be judged. */
} ScReviews;

/* They are made once for a check's facts. */
const ScReviews *sc_reviews_of(const ScCheck *check);

/* The whole drawing of `facts` on that screen, or NULL. Accepts NULL. */
const ScLook *sc_drawing_on(const ScFacts *facts, ScScreen screen);

/* Has --verbose print the review's excuses. */
void sc_review_tell_excuses(const ScReview *review, const ScCheck *check);

/* How a message about the fault of the review at `index` starts, as in "At 768 to 991 px: ". May be empty. */
char *sc_reviews_say_where(const ScReviews *reviews, int index, const ScFault *fault);
