/* What is to be repeated, and how far that has got. */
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

    /* Without actions the page is only read, and `page` is the result, which the owner may take. */
    const ScUrl *url;         /* For the reference, only its path counts. Borrowed until the start. */
    const ScStepOrder *steps; /* As in an ScLoad. */

    /* With actions, `page` is the record of an earlier load. It has their controls, and gets the attempts. */
    ScFacts *page;
    GQueue actions; /* ScPlanned *, still to be tried. */
    ScRepeatManner manner;
    bool must_audit;      /* The page after an action is audited even if nothing came. */
    const char *expected; /* As in an ScAction. */

    /* Optional. As in an ScLoad, for each state that is audited. `page` gets the pictures. */
    GPtrArray *(*plan_picture)(const ScFacts *facts, void *data);
    void (*on_done)(struct ScRepeat *repeat); /* May free the repeat. */
    void *data;

    /* The rest is private to this folder. */
    bool owns_page;
    ScStepOrder visit_steps[2];
    ScPerformer performer;
    ScPlanned *current;       /* The action that is being performed, or NULL. */
    const ScAttempt *attempt; /* Its attempt, once that is in the record. */
    unsigned fruitless_visits;
    unsigned kills; /* Since the last action that was dealt with. */
} ScRepeat;
