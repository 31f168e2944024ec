/* Gathers a site's answers in a temporary file, and then writes them as a HAR file. That takes two steps
 * because a later request may show that something in an earlier answer is a secret. */
#pragma once

#include "model/snapshot/entry.h"

#include <stdio.h>

typedef struct ScRecorder ScRecorder;

ScRecorder *sc_recorder_new(GError **error);
/* Accepts NULL. */
void sc_recorder_free(ScRecorder *recorder);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScRecorder, sc_recorder_free)

/* Learns the secrets in a request's or a response's list of headers. */
void sc_recorder_hear(ScRecorder *recorder, const cJSON *headers);

typedef struct {
    const char *bytes;
    size_t length;
    bool is_partial; /* There was more. */
    bool is_code;    /* A script or a stylesheet. */
} ScRecordedBody;

/* Whether an entry with that response would be kept, if its whole body came. A request's first answer stands,
 * unless a later one succeeds where it failed. But a dev server may rebuild in mid-run, and only its last
 * modules fit together, so code is replaced. */
bool sc_recorder_wants(const ScRecorder *recorder, const cJSON *entry, bool is_code);

/* Returns whether it was kept. */
bool sc_recorder_add(ScRecorder *recorder, const cJSON *entry, ScRecordedBody body);

/* The addresses (char *) of the GETs that pages need, and the browser cannot give us: they are too large for
 * it, or are source maps. The caller may add to it. */
GPtrArray *sc_recorder_wanted(const ScRecorder *recorder);

/* Adds to the secrets that are taken out. See redact.h. */
void sc_recorder_add_secrets(ScRecorder *recorder, const GPtrArray *secrets);

/* The file's `log`, to which the caller may add members. */
cJSON *sc_recorder_log(const ScRecorder *recorder);

/* Returns how many responses it wrote, or 0 with an SC_ERROR_RUN. The caller checks `out` for errors. */
unsigned sc_recorder_write(const ScRecorder *recorder, FILE *out, GError **error);
