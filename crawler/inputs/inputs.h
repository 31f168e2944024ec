/* Tells which pages a release cannot have touched. A page's inputs are its document, its files and the
 * answers to its requests. Where those are the same on both sites, one site's page stands for both. */
#pragma once

#include "crawler/inputs/answers.h"

#define SC_MAX_COMPARED_PAGES 20000

typedef struct {
    ScAnswersSettings settings;
    ScAnswers *answers;
    bool skips_work;   /* Otherwise it only tells which pages differ. */
    GHashTable *pages; /* The set of those that have been asked about. */
    /* Of the pages that were loaded on the preview alone: */
    unsigned tried, confirmed, refuted;
    bool has_passed_scripts; /* A page that was not rendered may have had links that only a script makes. */
} ScInputs;

/* `folders` has each site's, or NULL. The `changes` and the callback of `settings` are left empty. */
ScInputs *sc_inputs_new(const ScAnswersSettings *settings, const char *const *folders, bool skips_work);
/* Accepts NULL. */
void sc_inputs_free(ScInputs *inputs);

/* The rest may only be called between these two. `on_answer` says that a PENDING likeness may be known now.
 */
void sc_inputs_begin(ScInputs *inputs, void (*on_answer)(void *data), void *data);
void sc_inputs_end(ScInputs *inputs);

/* A page that is loaded on the preview alone has to be loaded again if its requests get other answers on the
 * reference. So only a few try that until some have been `confirmed`, and none once most have been `refuted`.
 */
bool sc_inputs_take_chance(ScInputs *inputs);
bool sc_inputs_mostly_mislead(const ScInputs *inputs);

/* By its document, and the files that this names. */
ScLikeness sc_inputs_of_page(ScInputs *inputs, const ScUrl *url);

/* Whether a script among those asks which site it runs on, so that the same inputs may give another page. */
bool sc_inputs_check_host(ScInputs *inputs, const ScUrl *url);

/* By all that was requested for a page on the preview, or for an action on it. */
ScLikeness sc_inputs_of_load(ScInputs *inputs, const ScFacts *facts);

/* Whether no file that differs between two folders can touch the page, so that it need not be rendered. */
bool sc_inputs_spare_rendering(ScInputs *inputs, const ScUrl *url);
/* The record of such a page on that side. */
ScFacts *sc_inputs_unrendered(ScInputs *inputs, const ScUrl *url, int side);

/* The reference's record of a page whose load had the same inputs. `ours` must still have its JSON. */
ScFacts *sc_inputs_stand_in(const ScInputs *inputs, const ScFacts *ours);

/* Whether a page that was left out can be called unchanged. Its likeness must not be PENDING. */
bool sc_inputs_vouch_for(ScInputs *inputs, const ScUrl *url);

/* Takes the ScUrl * of a folder's changed pages that the crawl has not met, if it may have missed the way. */
GPtrArray *sc_inputs_take_unseen(ScInputs *inputs);
