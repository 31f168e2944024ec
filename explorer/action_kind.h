/* A kind of action that the explorer tries: a file in kinds/, and a row in action_kind.c. */
#pragma once

#include "browser/pool/loader.h"
#include "browser/traffic/scope.h"

typedef struct ScActionKind ScActionKind;

/* The pointers are borrowed. */
typedef struct {
    ScLoader *loader;
    const ScSite *sites[SC_SIDE_COUNT]; /* The reference may be NULL. */
    const ScScope *scope;
    unsigned max_presses;
    bool is_hurried; /* Someone is editing, so one careful attempt with short waits confirms a difference. */
    bool is_narrow;  /* A save has touched only some pages, and so not the navigation that all have. */
    /* Whether the attempt broke `page`. Optional. */
    bool (*has_failed)(int side, const ScFacts *page, const ScAttempt *attempt, void *data);
    /* Whether the checked site's attempt gave less, or something else, than the reference's. Optional. */
    bool (*differs)(const ScAttempt *ours, const ScAttempt *theirs);
    void *data;
    /* Whether the crawl checks that address. */
    bool (*is_page)(const ScUrl *url, void *crawl);
    /* A name that like pages share. NULL if a link to each page is to be followed. */
    char *(*kind_of_page)(const ScUrl *url, void *crawl);
    void *crawl;
} ScExploreSettings;

/* An action that is still to be tried. */
typedef struct {
    const ScActionKind *kind;
    const ScControl *control;
    const char *value;
    bool explores; /* The controls that it reveals are listed, and given to the kinds in turn. */
    bool is_extra; /* It is only tried in an app with many screens. */
} ScPlanned;

/* What a kind chooses from. */
typedef struct {
    const ScExploreSettings *settings;
    ScFacts *page;
    const ScExploration *reference; /* Or NULL. */
    bool is_start_page;
    /* The kind's own counts (model/counts.h), for the whole run. Pages come in the crawl's order, so that a
     * run chooses the same with any number of tabs. NULL for controls that an action has revealed. */
    GHashTable *memory;
    guint first_control; /* Those before it have been chosen from already. */
} ScChoice;

struct ScActionKind {
    ScVerb verb;
    ScUse use;          /* Of the controls that it is tried on. */
    bool is_limited;    /* It counts towards --max-presses, and those that are left out are reported. */
    bool on_both_sites; /* Otherwise the reference's is only tried when the checked site's goes wrong. */
    bool spoils_page;   /* Later actions need the page loaded again, if this one had any effect. */
    /* Optional. Adds the ScPlanned to try, in their order. Most kinds take sc_choose_sample. */
    void (*choose)(const ScActionKind *kind, const ScChoice *choice, GArray *planned);
    /* Optional. Whether it is to be tried next, on the control of `attempt`. That is the latest of the page's
     * ScAttempt * in `results`, and did not fail. */
    bool (*follows)(const ScAttempt *attempt, const GPtrArray *results);
    /* Optional. Whether more of this kind are worth trying, after these ScAttempt * on the page. */
    bool (*goes_on)(const GPtrArray *results);
    /* Optional. Adds what the page's ScAttempt * say of the site to `memory`. */
    void (*learn)(const GPtrArray *results, GHashTable *memory);
};

/* In the order in which they are tried on a page. NULL ends it. */
extern const ScActionKind *const sc_action_kinds[];

/* Has each kind add its ScPlanned. `memories` has a `memory` for each, or is NULL. */
void sc_choose_actions(ScChoice choice, const GPtrArray *memories, GArray *planned);

/* The one with that verb, or NULL. */
const ScActionKind *sc_action_kind(ScVerb verb);

/* Whether the action gets a tab of its own. */
bool sc_action_is_tried_apart(const ScActionKind *kind, const ScControl *control);

/* Whether anything may be done to the control. Accepts NULL. */
bool sc_control_is_usable(const ScControl *control);

/* Chooses among the controls of the kind's use, within the limits. One that repeats, such as "Add to basket"
 * on every card, is sampled. */
void sc_choose_sample(const ScActionKind *kind, const ScChoice *choice, GArray *planned);

/* An app that is one address with many screens has this many pages' worth of actions. */
#define SC_SCREENS_OF_AN_APP 10

/* Whether the page links to hardly any other, so that its screens can only be reached by actions. */
bool sc_page_stands_alone(const ScFacts *page);

/* Counts the control as one that was left out, for that reason. */
void sc_count_left(ScFacts *page, const ScControl *control, ScLeft why);
