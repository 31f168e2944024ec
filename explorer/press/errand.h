/* A list of controls to press on one page of one site, and how far it has got. */
#pragma once

#include "browser/pool/loader.h"
#include "browser/steps/input.h"
#include "browser/traffic/scope.h"
#include "explorer/press/activity.h"
#include "explorer/press/choice.h"

/* The pointers are borrowed. */
typedef struct {
    ScLoader *loader;
    const ScSite *sites[SC_SIDE_COUNT]; /* The reference may be NULL. */
    const ScScope *scope;
    unsigned max_presses;
    /* Whether the press broke the page, whose facts are `loaded`. */
    bool (*has_failed)(int side, const ScFacts *loaded, const ScPress *press, void *data);
    /* Optional. As in an ScLoad, for the page after each press. The errand's `loaded` gets the pictures. */
    GPtrArray *(*plan_picture)(const ScFacts *facts, void *data);
    void *data;
} ScPressSettings;

typedef struct ScErrand {
    const ScPressSettings *settings;
    const ScChooser *chooser;
    int side;
    ScFacts *loaded;
    GQueue controls;      /* const ScControl *: still to press. */
    bool careful;         /* See ScPress. What it reveals is not pressed. */
    bool must_audit;      /* Its state is audited even if nothing came, since the other site's was. */
    const char *expected; /* For `was_shown`. */
    void (*on_done)(struct ScErrand *errand);
    void *data;

    GPtrArray *presses; /* ScPress *, for the owner to take. */
    bool is_unfinished;

    /* The rest is for its steps. */
    ScStepOrder steps[2];
    ScActivity activity;
    ScPress *press; /* Of the first of `controls`, once the mouse is on it. */
    ScPointer pointer;
    bool is_reached; /* The pointer is on that control. */
    ScRisk risk;     /* The highest of the controls that were pressed in this document. */
    bool is_fresh;   /* Nothing has been pressed in this document. */
    bool is_tainted; /* The document has been refused a write, and showed nothing of it. */
    bool is_spent;   /* Nothing more may be. */
    unsigned pressed;
    unsigned plain_links;      /* In a row, that loaded a new document. */
    const ScControl *explored; /* The latest whose revealed controls were queued. */
    unsigned fruitless_visits;
    unsigned kills; /* Since the last press that was kept. */
} ScErrand;
