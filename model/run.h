/* The result of one run: the model that every report renders. */
#pragma once

#include "model/change.h"
#include "model/finding.h"
#include "model/page.h"
#include "model/rule.h"

#define SC_MAX_CHANGES 2000

typedef enum {
    SC_VERDICT_PASS,
    SC_VERDICT_FAIL,
    SC_VERDICT_INCOMPLETE,
} ScVerdict;

/* Why a URL was not rendered. These names are part of the JSON report. */
#define SC_SKIP_LIMIT "limit"
#define SC_SKIP_UNCHANGED \
    "unchanged" /* Over the limit but the same on both sites, or untouched by a save. \
                 */
#define SC_SKIP_DEPTH "depth"
#define SC_SKIP_SCOPE "scope"
#define SC_SKIP_EXCLUDED "excluded"
#define SC_SKIP_ROBOTS "robots"
#define SC_SKIP_SIGN_OUT "sign-out"
#define SC_SKIP_ACTS "acts"             /* A request for it would change something. */
#define SC_SKIP_QUERY "query"           /* It differs from another only in its query. */
#define SC_SKIP_UNFINISHED "unfinished" /* The run ended first. */

typedef struct {
    const char *url;
    const char *reason;
} ScSkipped;

/* Requests that went out, and were no GET, HEAD or OPTIONS. */
typedef struct {
    bool by_reference;
    const char *method;
    const char *route; /* With its origin, unless that is the site's. */
    bool is_read;      /* Its protocol says that it changes nothing. */
    unsigned count;
} ScSent;

typedef struct {
    unsigned index; /* From 1. */
    unsigned count; /* 0 if the run is not a shard. */
} ScShard;

/* A recording that was to be replayed as a test. If it neither passed nor has a failed step, it was not. */
typedef struct {
    const char *title;
    const char *file;
    bool passed;
    unsigned steps;
    unsigned failed_step; /* From 1; or 0, and then the rest is NULL. */
    const char *failure;  /* Which step that is, and why it failed. */
    const char *page;     /* The `url` of the run's page on which it did. */
    const ScTrail *trail; /* The steps before it. */
} ScJourney;

typedef struct ScRun {
    const char *start_url;
    const char *compare_url;      /* Or NULL. */
    const char *folder;           /* The build folder that was served at `start_url`, or NULL. */
    const char *compare_folder;   /* Likewise. */
    const char *compare_snapshot; /* The HAR file that stood for the site at `compare_url`, or NULL. */
    const char *device;           /* "desktop" or "mobile"; NULL in an older report. */
    const char *started_at;       /* ISO 8601, UTC. */
    gint64 duration_ms;
    unsigned pages_found;
    bool truncated;        /* --max-pages left pages out. */
    bool incomplete;       /* Something that should have been checked was not; `gaps` says what. */
    bool interrupted;      /* By a signal: the verdict is incomplete whatever was found. */
    bool links_unprobed;   /* Not every link got an answer, so none counts as fixed. */
    bool reference_failed; /* On most pages, so nothing can be called new: the verdict is incomplete. */
    ScSeverity fail_on;
    unsigned passes;          /* ScPass bits. They choose the rules. */
    bool gate;                /* It has gate's severities. */
    bool signed_in;           /* By --login, so search engines see none of its pages. */
    bool compare_signed_in;   /* The reference was seen with credentials, so what only it shows is private. */
    GPtrArray *rules;         /* const char *: the ids of its rules. */
    GPtrArray *blocked_hosts; /* const char *: those that pages wanted, and --block-third-party forbade. */

    GPtrArray *pages;   /* ScPage * */
    GArray *findings;   /* ScFinding, in the order of their pages once the run is finished. */
    GPtrArray *changes; /* ScChange *, the most telling first once the run is finished. */
    GArray *journeys;   /* ScJourney */
    GArray *skipped;    /* ScSkipped */
    GArray *sent;       /* ScSent, sorted. */
    GPtrArray *gaps;    /* const char *: sentences on what else was not covered, and what to do about it. */

    /* What a merge needs. Only a shard's report stores these. */
    ScShard shard;
    const char *list_digest; /* Equal for shards of one URL list. */
    bool keep_query;
    GPtrArray *ignores;      /* const char *: each --ignore. */
    GPtrArray *severities;   /* const char *: each --severity. */
    struct ScRun *reference; /* The reference site's own pages and findings, or NULL. Owned. */

    const struct ScAccepted *accepted; /* Borrowed, and never stored. Or NULL. */

    GPtrArray *secrets; /* See redact.h; or NULL. It may grow, and the reference shares it. */
    GStringChunk *strings;
    GHashTable *interned; /* The set of those strings. */
    GHashTable *links;
    GHashTable *changes_by_key;
    GHashTable *trails; /* By their sentences. */
} ScRun;

typedef struct {
    unsigned ok, warnings, errors;     /* Pages, by their worst new finding. */
    unsigned by_state[SC_STATE_COUNT]; /* Findings. */
} ScSummary;

ScRun *sc_run_new(void);
void sc_run_free(ScRun *run);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScRun, sc_run_free)

/* The run's one copy of `text`, so equal strings of a run are equal pointers. NULL stays NULL. The secrets
 * that the run knows at this moment are hidden in it, so add a secret before a page can repeat it. */
const char *sc_run_intern(ScRun *run, const char *text);
/* Hides nothing. For our own words, such as rule ids, which a password like "link" must not change. */
const char *sc_run_intern_verbatim(ScRun *run, const char *text);
const ScLink *sc_run_intern_link(ScRun *run, const ScLink *link);
const ScTrail *sc_run_intern_trail(ScRun *run, const ScTrail *trail);
ScVariant sc_run_intern_variant(ScRun *run, ScVariant variant);
/* Adds the run's copy of each of `texts` to `kept`. */
void sc_run_intern_all(ScRun *run, const GPtrArray *texts, GPtrArray *kept);
/* Adds the run's copy of `text` to `kept`, unless that has it. */
void sc_run_keep_once(ScRun *run, const char *text, GPtrArray *kept);

/* The list, empty at first, that `page` remembers by `name`. It takes the run's strings. */
GPtrArray *sc_run_remember(ScRun *run, ScPage *page, const char *name);

/* All that the run's pages remember by `name` (const char *), each text once. */
GPtrArray *sc_run_recall(const ScRun *run, const char *name);

/* Whether any of its pages came from a dev server. */
bool sc_run_is_of_dev_server(const ScRun *run);

/* Moves the pages of `other` to the end of the run's. */
void sc_run_take_pages(ScRun *run, ScRun *other);

/* Gives the run's string that is to stand for `text`, which may be NULL. */
typedef const char *(*ScRewriteFunc)(ScRun *run, const char *text, void *data);
/* Replaces each text of the run that may have come from a site. The reference's run stays as it is. */
void sc_run_rewrite(ScRun *run, ScRewriteFunc rewrite, void *data);

/* These copy the strings they are given. */
ScPage *sc_run_add_page(ScRun *run, const char *url);
void sc_run_add_finding(ScRun *run, const ScFinding *finding);
/* Adds the page to that change, which is made if need be. The `pages` of `change` are not read. */
void sc_run_add_change(ScRun *run, const ScChange *change, const char *page);
/* Adds all those of `other`. */
void sc_run_add_changes(ScRun *run, const ScRun *other);
void sc_run_add_journey(ScRun *run, const ScJourney *journey);
void sc_run_add_skipped(ScRun *run, const char *url, const char *reason);
/* Adds to the count of the same request, if the run has it. */
void sc_run_add_sent(ScRun *run, const ScSent *sent);
void sc_run_add_gap(ScRun *run, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Accepts NULL. */
bool sc_run_has_working_page(const ScRun *run);

/* Whether this finding makes the run fail. */
bool sc_run_fails_on(const ScRun *run, const ScFinding *finding);
ScVerdict sc_run_verdict(const ScRun *run);
const char *sc_verdict_name(ScVerdict verdict);
ScSummary sc_run_summary(const ScRun *run);
