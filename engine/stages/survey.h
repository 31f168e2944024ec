/* Keeps what a site's sitemaps list, for the pass `site`. */
#pragma once

#include "engine/state.h"

void sc_survey_add_entry(ScSurvey *survey, const ScUrl *url);
void sc_survey_clear(ScSurvey *survey);
