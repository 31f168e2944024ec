/* The stages, and what they ask of each other. The tables in engine.c say in which order they run, and when.
 */
#pragma once

#include "crawler/frontier/spread.h"
#include "engine/state.h"
#include "sitemap/discover.h"

/* All members are optional. */
typedef struct {
    unsigned (*repetitions)(const ScEngine *engine); /* How often it runs. The default is once. */
    size_t state_size;                               /* Of the engine's `stage_state`, which starts zeroed. */
    /* Starts what the stage has to wait for, which ends with sc_stage_done. */
    void (*start)(ScEngine *engine);
    /* Runs once: when the stage is done, or the job is stopped or freed. It keeps what the stage has got, and
     * frees the rest. The stage's fetch, and the loads whose `data` is the engine, have been cancelled. */
    void (*finish)(ScEngine *engine);
} ScStage;

extern const ScStage sc_stage_open_sites;
extern const ScStage sc_stage_browsers;
extern const ScStage sc_stage_wait_for_site;
extern const ScStage sc_stage_unlock;
extern const ScStage sc_stage_sign_in;
extern const ScStage sc_stage_start_page;
extern const ScStage sc_stage_robots;
extern const ScStage sc_stage_frontier;
extern const ScStage sc_stage_old_addresses;
extern const ScStage sc_stage_sitemaps;
extern const ScStage sc_stage_crawl;
extern const ScStage sc_stage_survey;
extern const ScStage sc_stage_journey;
extern const ScStage sc_stage_conclude;
extern const ScStage sc_stage_locate;

/* In engine/editing/. */
extern const ScStage sc_stage_begin_recording;
extern const ScStage sc_stage_record_wanted;
extern const ScStage sc_stage_end_recording;
extern const ScStage sc_stage_await_restart;
extern const ScStage sc_stage_find_touched;
extern const ScStage sc_stage_keep_history;

extern const ScStage sc_stage_list_registries;
extern const ScStage sc_stage_list_published;
extern const ScStage sc_stage_list_crawled;

/* An empty run with the job's settings. */
ScRun *sc_engine_begin_run(const ScEngine *engine);

/* Moves the site to the similar origin on which `end` is. False if secrets would then go to
 * another port, or unencrypted. */
bool sc_site_move_to_similar_origin(ScSite *site, const ScUrl *end);

/* Whether the job signs in, or has a proof of being signed in to look for. */
bool sc_job_has_session(const ScJob *job);

/* Sees that the side's session is alive, and renews it if not. If that fails, the job is stopped. Without a
 * session, `on_alive` runs at once. */
void sc_engine_confirm_session(ScEngine *engine, const ScSide *side, void (*on_alive)(void *engine));

/* A sentence on why `url` gave no answer, and what to do about it. */
char *sc_explain_load_failure(const ScUrl *url, ScFailure failure, const char *reason);

bool sc_job_crawls_sitemap(const ScJob *job);

/* Reads the sitemaps of the stage's site to which `settings.robots` leads. `settings` also needs
 * `move_onto_site` and its callbacks, which get the engine. */
ScDiscovery *sc_stage_read_sitemaps(ScEngine *engine, ScDiscoverySettings settings);

void sc_survey_add_entry(ScSurvey *survey, const ScUrl *url);

/* Whether the last source of URLs has given an inventory to write. */
bool sc_engine_has_urls(const ScEngine *engine);

/* For the crawl. See comparer.c. */
typedef struct {
    ScEngine *engine;
    void (*on_settled)(void *data); /* A page that was loaded again has been compared. */
    void *data;
    GQueue rechecks;               /* One for each page that is being loaded again. */
    GQueue waiting;                /* ScCrawlPage *: those that wait for room among them. */
    bool has_wavered;              /* See sc_confirmation_has_wavered. */
    struct ScAgreement *agreement; /* NULL until a page has been loaded again. */
} ScComparer;

void sc_comparer_take(ScComparer *comparer, ScCrawlPage *page);
/* Notes in the run which pages still wait for their second load, and frees them. */
void sc_comparer_give_up(ScComparer *comparer);

/* Gives pages to the comparer, some of them only once they have been drawn on further screens. */
typedef struct {
    ScComparer *comparer;
    GQueue waiting;
    ScSpread *kinds;
    GHashTable *taken; /* Counts the pages of each kind that were drawn so, */
    GHashTable *seen;  /* and what they consist of. */
} ScScreener;

void sc_screener_init(ScScreener *screener, ScComparer *comparer);
/* Starts the loads that the page needs. It must then be given to sc_screener_take. */
void sc_screener_prepare(ScScreener *screener, ScCrawlPage *page);
void sc_screener_take(ScScreener *screener, ScCrawlPage *page);
/* Gives the comparer the pages that still wait. */
void sc_screener_finish(ScScreener *screener);
