/* What the stages share, and how a stage ends, notifies the caller and stops the job. Nothing outside engine/
 * includes it. */
#pragma once

#include "browser/pool/loader.h"
#include "checks/audit.h"
#include "crawler/frontier/frontier.h"
#include "engine/job.h"
#include "explorer/action_kind.h"
#include "explorer/session/session.h"
#include "net/timer.h"
#include "serve/static_files.h"
#include "sitemap/listing.h"

/* What a site's sitemaps list. */
typedef struct {
    GHashTable *entries; /* The set of their keys, without the origin. NULL until there is one. */
    GHashTable *paths;   /* The set of their plain paths. */
    char *problem;       /* A sentence on the first file that could not be read whole, or NULL. */
} ScSurvey;

/* The checked site, or the reference. */
typedef struct {
    ScStaticSite *server;       /* If it is a folder. */
    ScUrl *address;             /* As the job gave it, or the server's. */
    ScCredentials *credentials; /* A copy of the job's, to which entering the site adds. */
    ScSite site;
    ScAuditSettings audit;
    ScFacts *start_page; /* Until the crawl takes it. */
    ScRobots *robots;    /* NULL unless it was needed. */
    ScScope scope;
    ScSurvey survey;
    ScSession *session;     /* NULL unless we sign in, or have a proof to look for. */
    bool was_given_session; /* By the user, as cookies or storage. */
} ScSide;

typedef struct ScStageRow ScStageRow;

typedef enum {
    SC_ENGINE_BETWEEN_STAGES,
    SC_ENGINE_IN_STAGE,
    SC_ENGINE_STAGE_DONE, /* Its `finish` is due. */
    SC_ENGINE_CLOSING,    /* The browsers are closing the job's pages. */
    SC_ENGINE_DONE,
} ScEnginePhase;

typedef void ScResponseFunc(ScEngine *engine, const ScResponse *response);

struct ScEngine {
    uv_loop_t *loop;
    ScBrowsers *browsers;
    const ScJob *job;
    ScListener listener;
    void (*on_done)(void *data);
    void *data;
    bool lists_only; /* The job is an inventory, so pages are not audited. */

    ScEnginePhase phase;
    GError *stopped;  /* Why nothing more may be loaded: a cancel, the time limit, a lost site or browser. */
    bool is_complete; /* The verdict was reached before that. */
    ScTimer *wake;
    ScTimer *deadline;
    gint64 began_ms;

    /* The current stage. */
    const ScStageRow *row;
    unsigned repetition; /* From 0. */
    void *stage_state;
    ScFetch *fetch;
    ScResponseFunc *on_response;

    /* The stages fill in the rest, in this order. */
    ScSide sides[SC_SIDE_COUNT];
    int side_count;
    char **allowed_hosts; /* NULL allows all. */
    ScTraffic *traffic;
    ScFetcher *fetcher;
    ScRun *run;
    char **gatherers;
    char **browser_arguments;
    ScLoader *loader;
    char *prefix;     /* Set once the start page has let us in. */
    ScInputs *inputs; /* NULL unless the two sites' are compared. */
    ScFrontier *frontier;
    GHashTable *pictured; /* The tally of the pictures taken during the crawl. See pictures.h. */
    ScListing *listing;   /* Of the inventory's last source. */
    bool is_surveyed;     /* The sites' robots.txt and sitemaps were read for the pass `site`. */
    ScInventory inventory;
};

/* Says that the current stage of the engine `data` has done its work. Its `finish` runs once the caller has
 * returned. */
void sc_stage_done(void *data);

/* Makes the stage's one open request. The callbacks of `request` get the engine, and it needs no `on_done`.
 */
void sc_stage_fetch(ScEngine *engine, ScRequest request, ScResponseFunc *on_response);

/* The `repetitions` of a stage that runs once for each site, and the site whose turn it is. */
unsigned sc_stage_each_side(const ScEngine *engine);
ScSide *sc_stage_side(ScEngine *engine);

/* Stops the job with an SC_ERROR_RUN, unless it has been stopped already. That ends the stage too. */
void sc_engine_stop(ScEngine *engine, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* Likewise, with a copy of any error. */
void sc_engine_fail(ScEngine *engine, const GError *error);

void sc_engine_notify(const ScEngine *engine, ScNoticeKind kind, const char *format, ...) G_GNUC_PRINTF(3, 4);
void sc_engine_progress(const ScEngine *engine, const char *noun, unsigned done, unsigned total);

/* For exploring and repeating, once there is a loader. */
ScExploreSettings sc_engine_explore_settings(ScEngine *engine);
