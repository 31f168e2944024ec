/* The stages, one a file. The tables in engine.c say in which order they run, and when. */
#pragma once

#include "engine/state.h"

void sc_stage_open_sites(ScEngine *engine);
void sc_stage_browsers(ScEngine *engine);
void sc_stage_enter(ScEngine *engine);
void sc_stage_sign_in(ScEngine *engine);
void sc_stage_start_page(ScEngine *engine);
void sc_stage_discover(ScEngine *engine);
void sc_stage_crawl(ScEngine *engine);
void sc_stage_survey(ScEngine *engine);
void sc_stage_journeys(ScEngine *engine);
void sc_stage_conclude(ScEngine *engine);
void sc_stage_screenshots(ScEngine *engine);

void sc_stage_list_registries(ScEngine *engine);
void sc_stage_list_published(ScEngine *engine);
void sc_stage_list_crawled(ScEngine *engine);
