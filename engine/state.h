/* What the stages share, and how a stage waits, speaks and gives up. Nothing outside engine/ includes it. */
#pragma once

#include "browser/pool/loader.h"
#include "checks/audit.h"
#include "crawler/frontier/frontier.h"
#include "engine/job.h"
#include "engine/pictures/aim.h"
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
    ScStaticSite *server; /* If it is a folder. */
    ScUrl *address;       /* As the job gave it, or the server's. */
    ScSite site;
    ScAuditSettings audit;
    ScFacts *start_page; /* Until the crawl takes it. */
    ScRobots *robots;    /* NULL unless it was needed. */
    ScScope scope;
    ScSurvey survey;
    ScSession *session;     /* NULL unless we sign in, or have a proof to look for. */
    bool is_confirmed;      /* For sc_session_confirm. */
    bool was_given_session; /* By the user, as cookies or storage. */
} ScSide;

struct ScEngine {
    uv_loop_t *loop;
    const ScJob *job;
    ScListener listener;
    bool lists_only; /* The job is an inventory, so pages are not audited. */

    GError *stopped;  /* Why nothing more may be loaded: a cancel, the time limit, a lost site or browser. */
    bool is_complete; /* The verdict was reached before that. */
    ScTimer *deadline;
    uv_prepare_t watcher;
    const bool *awaited;

    /* The stages fill in the rest, in this order. */
    ScSide sides[SC_SIDE_COUNT];
    int side_count;
    char **allowed_hosts; /* NULL allows all. */
    ScTraffic *traffic;
    ScFetcher *fetcher;
    ScRun *run;
    char **gatherers;
    ScSockets *sockets;
    ScLoader *loader;
    char *prefix; /* Set once the start page has let us in. */
    ScFrontier *frontier;
    ScPictureTally *pictured; /* During the crawl. */
    ScListing *listing;       /* Of the inventory's last source. */
    bool is_surveyed;         /* The sites' robots.txt and sitemaps were read for the pass `site`. */
    ScInventory inventory;
};

/* Runs the loop until `*done`. Returns false if the job is stopped first. Never call it from a callback. */
bool sc_engine_wait(ScEngine *engine, const bool *done);

/* Likewise, for a time. */
bool sc_engine_sleep(ScEngine *engine, gint64 delay_ms);

/* Makes one request and waits for it; `request` needs no callbacks. NULL if the job is stopped first. */
ScResponse *sc_engine_fetch(ScEngine *engine, const ScRequest *request);

/* Stops the job with an SC_ERROR_RUN, unless it has been stopped already. */
void sc_engine_stop(ScEngine *engine, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* Likewise, with a copy of any error. */
void sc_engine_fail(ScEngine *engine, const GError *error);

void sc_engine_notify(const ScEngine *engine, ScNoticeKind kind, const char *format, ...) G_GNUC_PRINTF(3, 4);
/* One notice for each char *. */
void sc_engine_notify_each(const ScEngine *engine, ScNoticeKind kind, const GPtrArray *sentences);
void sc_engine_progress(const ScEngine *engine, const char *noun, unsigned done, unsigned total);
