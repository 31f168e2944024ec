/* Finds the faults of an old run, the reference's or a baseline, among the findings of a new one.
 *
 * Each way in which two findings can be the same fault is a function that gives a finding its keys. A new
 * finding becomes existing if old findings have all of its keys. */
#pragma once

#include "checks/triage/steps.h"

typedef struct ScMatch ScMatch;

/* A finding whose keys are asked for. */
typedef struct {
    const ScMatch *match;
    const ScRun *run; /* The new one. */
    const ScFinding *finding;
    const ScRule *rule;
    bool is_old;
    const ScPage *page;     /* Its own. NULL if the old run has no pages. */
    const ScPage *old_page; /* The old run's at the same path, or NULL. */
    const void *data;
    GPtrArray *keys; /* char *. None, if this way does not apply to the finding. */
} ScKeyed;

/* Adds the key that is made of these strings. */
#define SC_ADD_KEY(keyed, ...) g_ptr_array_add((keyed)->keys, g_strjoin("\n", __VA_ARGS__, NULL))

/* Which of the old findings with a key are still there, and so not fixed, if a new one has it. */
typedef enum {
    SC_MATCH_ONE, /* One, which then excuses no other: a second image with a similar name is still new. */
    SC_MATCH_ALL,
    SC_MATCH_NONE, /* They are on other pages. */
} ScMatchCount;

typedef struct {
    void (*add_keys)(const ScKeyed *keyed);
    ScMatchCount count;
    /* Existing findings count as old ones too. They have the names that this build gave to the old files. */
    bool learns_from_existing;
    const GPtrArray *old_keys; /* const char *: of old faults that no finding stands for. Or NULL. */
    const void *data;
} ScMatchWay;

/* Tries the `count` ways in turn. Unless `old` is the run's reference, it excuses no more than its findings
 * have `seen`. `gone`, if not NULL, gets the old faults (const ScFinding *) that were not found again. */
void sc_match(ScRun *run, const ScRun *old, const ScMatchWay *ways, size_t count, GPtrArray *gone);

/* The finding's subject without origins, and `across_builds` without all else that a build changes. */
const char *sc_keyed_subject(const ScKeyed *keyed, bool across_builds);

/* What names the page at `url` in any run: its path, and the part of its query that counts. */
char *sc_page_name(const ScRun *run, const char *url);
/* The same, worked out once. */
const char *sc_match_page(const ScMatch *match, const char *url);

/* A table from keys to a GQueue of the items that have them. */
GHashTable *sc_index_new(void);
void sc_index_add(GHashTable *index, const char *key, const void *item);
/* The items in the order in which they were added, or NULL. */
const GList *sc_index_find(GHashTable *index, const char *key);
