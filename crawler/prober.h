/* Answers a growing list of probes, while the crawl goes on. */
#pragma once

#include "browser/traffic/scope.h"
#include "model/http/probe.h"
#include "net/fetch.h"

typedef struct {
    ScFetcher *fetcher;
    ScScope scope;
    const GPtrArray *probes;
    void (*on_answer)(void *data);
    void *data;
    GPtrArray *slots; /* One for each probe that has been taken up. The fetcher queues them by host. */
    GQueue waiting;   /* The slots that wait for another link of their route. */
    unsigned answered;
    bool is_deferred;     /* Set by the owner, so that it takes up no probe yet. */
    bool suspects_outage; /* A probe of the site itself failed in a way that an outage would explain. */
} ScProber;

/* `probes` (ScProbe *) is borrowed like the rest. `on_answer` is called after each. */
ScProber *sc_prober_new(ScFetcher *fetcher, const ScScope *scope, const GPtrArray *probes,
                        void (*on_answer)(void *data), void *data);
void sc_prober_free(ScProber *prober);

/* Takes up the probes that were added to the list since the last call. */
void sc_prober_resume(ScProber *prober);

/* Asks again wherever the site refused or redirected us, as it may have for want of a session. */
void sc_prober_ask_again(ScProber *prober);

/* Takes back the answers that suggest an outage: what a dying site said tells nothing about its links. */
void sc_prober_forget_outage(ScProber *prober);
