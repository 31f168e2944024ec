/* Signs in to the sites, and later makes sure that the sessions have lasted. */
#pragma once

#include "engine/state.h"

/* Whether the job signs in, or has a proof of being signed in to look for. */
bool sc_job_has_session(const ScJob *job);

/* Sees that the side's session is alive, and renews it if not. If that fails, the job is stopped. Without a
 * session, `on_alive` runs at once. */
void sc_engine_confirm_session(ScEngine *engine, const ScSide *side, void (*on_alive)(void *engine));
