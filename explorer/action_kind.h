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
    /* Whether the attempt broke `page`. Optional. */
    bool (*has_failed)(int side, const ScFacts *page, const ScAttempt *attempt, void *data);
    void *data;
    /* Whether the crawl checks that address. */
    bool (*is_page)(const ScUrl *url, void *crawl);
    void *crawl;
} ScExploreSettings;

/* An action that is still to be tried. */
typedef struct {
    const ScActionKind *kind;
    const ScControl *control;
    const char *value;
    bool explores; /* The controls that it reveals are listed, and given to the kinds in turn. */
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
    bool is_limited;    /* It counts towards --max-presses, and those that are left out are reported. */
    bool on_both_sites; /* Otherwise the reference's is only tried when the checked site's goes wrong. */
    /* Adds the ScPlanned to try, in their order. */
    void (*choose)(const ScChoice *choice, GArray *planned);
    /* Optional. Whether more of this kind are worth trying, after these ScAttempt * on the page. */
    bool (*goes_on)(const GPtrArray *results);
    /* Optional. Adds what the page's ScAttempt * say of the site to `memory`. */
    void (*learn)(const GPtrArray *results, GHashTable *memory);
};

/* In the order in which they are tried on a page. NULL ends it. */
extern const ScActionKind *const sc_action_kinds[];

/* The one with that verb, or NULL. */
const ScActionKind *sc_action_kind(ScVerb verb);

/* Whether anything may be done to the control. Accepts NULL. */
bool sc_control_is_usable(const ScControl *control);

/* Adds to the page's count of controls that were left out for that reason. */
void sc_count_left(ScFacts *page, ScLeft why, int count);
