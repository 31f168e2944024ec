/* What `watch` knows of a site from one round to the next: the addresses that each page loads, and what each
 * answered when it was last asked. A page is due once one of them answers otherwise. No I/O. */
#pragma once

#include "browser/traffic/policy.h"
#include "model/http/response.h"
#include "model/run.h"

typedef struct ScHistory ScHistory;

typedef struct {
    char *address; /* Without its origin, if that is the site's. */
    bool is_document;
    bool is_known; /* The rest is. */
    int status;
    guint64 digest;
    bool is_fixed; /* The server calls it immutable. */
    bool has_changed;
    unsigned loads; /* By how many pages, without a press. */
} ScWatched;

ScHistory *sc_history_new(void);
/* Accepts NULL. */
void sc_history_free(ScHistory *history);

/* Between rounds: a file was saved, whose name may tell which page to look at first. */
void sc_history_note_save(ScHistory *history, const char *path);
/* Makes every page due. */
void sc_history_doubt_all(ScHistory *history);
/* How many changed answers it has seen. */
unsigned sc_history_changes(const ScHistory *history);

/* The ScWatched * to ask for: all that may have changed, or only those that never were asked for. */
GPtrArray *sc_history_to_ask(ScHistory *history, bool only_new);
void sc_history_hear(ScHistory *history, ScWatched *watched, const ScResponse *response);

/* Once all have been asked for, makes the pages due that load a changed one. Returns whether any has changed.
 * If none has, the save can only have changed what cannot be asked for, such as the answer to a POST. */
bool sc_history_conclude(ScHistory *history);

/* Whether a file has been saved since it last saw a change. */
bool sc_history_awaits_change(const ScHistory *history);

/* The pages that are due, as ScUrl * on the origin of `start`, the likeliest first. */
GPtrArray *sc_history_due(const ScHistory *history, const ScUrl *start);

/* The record of a page that has been gated as it is now, or NULL. */
typedef struct {
    char *local;
    GHashTable *loaded, *pressed; /* Sets of ScWatched *. */
    bool is_opaque;               /* It has inputs that cannot be asked for. */
    bool works;
    bool is_due;
    unsigned likelihood;
} ScWatchedPage;

const ScWatchedPage *sc_history_settled(const ScHistory *history, const ScUrl *url);
bool sc_history_has_settled(const ScHistory *history);

/* A round tells it of each request that the preview's pages send, and then of the run that it completed. */
void sc_history_begin_round(ScHistory *history);
void sc_history_note_request(const ScSituation *at, const ScOutgoing *request, void *data);
void sc_history_end_round(ScHistory *history, const ScRun *run);

/* What the start page decided in the first round, which later ones then need not load. Its `prefix` is NULL
 * until then. */
typedef struct {
    char *prefix;
    char *origin;
    bool expects_noindex;
} ScSiteEntry;

ScSiteEntry *sc_history_entry(ScHistory *history);
