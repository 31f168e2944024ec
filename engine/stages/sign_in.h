/* Signs in to the sites, and later makes sure that the sessions have lasted. */
#pragma once

#include "engine/state.h"

/* Whether the job signs in, or has a proof of being signed in to look for. */
bool sc_job_has_session(const ScJob *job);

/* Sees that the side's session, if it has one, is alive, and renews it if not. False if the job is stopped.
 */
bool sc_engine_confirm_session(ScEngine *engine, ScSide *side);
