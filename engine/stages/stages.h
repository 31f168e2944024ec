/* The stages. The tables in engine.c say in which order they run, and when. */
#pragma once

#include "engine/state.h"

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
extern const ScStage sc_stage_sitemaps;
extern const ScStage sc_stage_crawl;
extern const ScStage sc_stage_survey;
extern const ScStage sc_stage_journey;
extern const ScStage sc_stage_conclude;
extern const ScStage sc_stage_screenshots;

extern const ScStage sc_stage_list_registries;
extern const ScStage sc_stage_list_published;
extern const ScStage sc_stage_list_crawled;
