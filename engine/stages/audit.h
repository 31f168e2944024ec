/* Takes the crawl's pages as they come: audits and compares each, and probes what they point to. */
#pragma once

#include "checks/audit.h"
#include "engine/engine.h"
#include "crawler/frontier/frontier.h"
#include "crawler/pool/loader.h"

typedef struct ScRecorder ScRecorder;

/* The pointers are borrowed. The reference's side is used if the run has a reference. */
typedef struct {
    ScSession *session;
    ScLoader *loader;
    ScRun *run;
    ScAuditSettings audits[SC_SIDE_COUNT];
    ScScope scopes[SC_SIDE_COUNT];
} ScRecorderSettings;

ScRecorder *sc_recorder_new(const ScRecorderSettings *settings);
void sc_recorder_free(ScRecorder *recorder);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScRecorder, sc_recorder_free)

/* Takes `stop`. `total` is how many pages the crawl has chosen so far. */
void sc_recorder_add(ScRecorder *recorder, ScCrawlPage *stop, unsigned total);

/* Waits for the probes and comparisons that are still open, unless the session ends, and
 * adds their findings. */
void sc_recorder_finish(ScRecorder *recorder);
