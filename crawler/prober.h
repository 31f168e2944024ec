/* Answers a growing list of probes, while the crawl goes on. */
#pragma once

#include "browser/traffic/scope.h"
#include "model/http/probe.h"
#include "net/fetch.h"

typedef struct ScProber ScProber;

/* `probes` (ScProbe *) is borrowed like the rest. `on_answer` is called after each. */
ScProber *sc_prober_new(ScFetcher *fetcher, const ScScope *scope, const GPtrArray *probes,
                        void (*on_answer)(void *data), void *data);
void sc_prober_free(ScProber *prober);

/* Until the next function is called, it takes up no probe. With credentials, the reference's must follow the
 * preview's. */
void sc_prober_defer(ScProber *prober);
void sc_prober_release(ScProber *prober);

/* Takes up the probes that were added to the list since the last call. */
void sc_prober_resume(ScProber *prober);

unsigned sc_prober_answered(const ScProber *prober);

/* Whether a probe of the site itself failed in a way that an outage would explain. */
bool sc_prober_suspects_outage(const ScProber *prober);

/* Asks again wherever the site refused or redirected us, as it may have for want of a session. */
void sc_prober_ask_again(ScProber *prober);

/* Takes those answers back: what a dying site said tells nothing about its links. */
void sc_prober_forget_outage(ScProber *prober);
