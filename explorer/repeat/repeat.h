/* Loads a page again on one of the two sites, and performs a list of actions there, in as many visits as they
 * need fresh pages. Exploring a page, confirming a difference and picturing a finding are all this. */
#pragma once

#include "browser/action/action.h"
#include "explorer/action_kind.h"

typedef enum {
    SC_REPEAT_PLAINLY,
    SC_REPEAT_EXPLORING, /* Within the limits, and adding the controls that the actions reveal. */
    SC_REPEAT_CAREFULLY, /* See ScAttempt. */
} ScRepeatManner;

typedef struct ScRepeat {
    ScExploreSettings settings;
    int side;
    bool stands_for_both; /* See ScLoad. */
    bool confirms;        /* Its loads revalidate: see ScLoad. A careful repeat's always do. */

    /* Without actions the page is only read, and `page` is the result, which the owner may take. */
    const ScUrl *url;         /* For the reference, only its path counts. Borrowed until the start. */
    const ScStepOrder *steps; /* As in an ScLoad. */

    /* With these, it is loaded on each, and measured for the pass look. `page`, which is made if it is NULL,
     * gets the loads. Tablets may share one, in which the window is resized. */
    ScScreens screens;
    bool shares_loads;

    /* With actions, `page` is the record of an earlier load. It has their controls, and gets the attempts. */
    ScFacts *page;
    GQueue actions; /* ScPlanned *, still to be tried. */
    ScRepeatManner manner;
    bool is_within_limit; /* Room has been kept for its actions, */
    int tried_apart[2]; /* by the repeat that counts so many: on the page's own controls, and on shared ones.
                         */
    bool must_audit;    /* The page after an action is audited even if nothing came. */
    const ScOutcome *expected; /* The reference's, which tells what to wait for. Or NULL. */

    /* Optional. As in an ScLoad, for each state that is audited. `page` gets the pictures. */
    GPtrArray *(*plan_picture)(const ScFacts *facts, void *data);
    ScStepOrder inspection; /* Optional. Runs after the pictures, on the state that an action led to. */
    void (*on_done)(struct ScRepeat *repeat); /* May free the repeat. */
    void *data;

    /* The rest is private to this folder. */
    bool owns_page;
    ScStepOrder visit_steps[2];
    ScScreens visit_screens;
    ScPerformer performer;
    ScPlanned *current;       /* The action that is being performed, or NULL. */
    const ScAttempt *attempt; /* Its attempt, once that is in the record. */
    unsigned fruitless_visits;
    unsigned kills; /* Since the last action that was dealt with. */
} ScRepeat;

/* Adds a copy of `action` to those of a repeat that has not been started. */
void sc_repeat_add(ScRepeat *order, ScPlanned action);

/* Takes what `order` holds. If an action cannot be tried, the page's pass press is marked as unfinished. */
ScRepeat *sc_repeat_start(const ScRepeat *order);
/* Accepts NULL. */
void sc_repeat_free(ScRepeat *repeat);

/* For `steps`: reads the page, and takes its pictures, but runs no pass. */
extern const ScStepOrder sc_steps_without_passes[];

/* The rest is for this folder alone. */

/* One visit of its argument, an ScRepeat: loads the page under the write guard, and performs actions until
 * the page needs to be loaded again. */
extern const ScStepKind sc_step_repeat_visit;

/* Drops the actions that are no longer wanted from the head of the list, and gives the next or NULL. */
const ScPlanned *sc_repeat_next_action(ScRepeat *repeat);

/* Gives the current action up. */
void sc_repeat_leave_action(ScRepeat *repeat, ScLeft why);

/* Adds the current action's outcome so far to the record, as `repeat->attempt`. */
void sc_repeat_record_outcome(ScRepeat *repeat);

/* Adds the controls that it revealed, and, when exploring, the actions on those. */
void sc_repeat_record_revealed(ScRepeat *repeat);

/* When exploring, puts the actions that follow from `attempt`, such as closing what it opened, first. */
void sc_repeat_plan_sequels(ScRepeat *repeat, const ScAttempt *attempt);

/* Records the rest of its outcome, and is done with the action. Gives its attempt. */
const ScAttempt *sc_repeat_end_attempt(ScRepeat *repeat);
