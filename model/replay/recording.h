/* A recording of Chrome DevTools' Recorder, read from the JSON that it exports. */
#pragma once

#include "model/replay/recorded_step.h"
#include "model/url.h"

#define SC_MAX_RECORDING_BYTES ((size_t)4 * 1024 * 1024)
#define SC_MAX_RECORDED_STEPS 1000

typedef struct {
    char *path;
    char *title;
    ScUrl *home;        /* Of its first navigation to a web address, or NULL. */
    GArray *steps;      /* ScRecordedStep */
    GPtrArray *secrets; /* char *: variables' values, and what is typed into a password's field. */
} ScRecording;

/* The error is an SC_ERROR_INPUT that names the file, and the step. `variables` is as from g_get_environ. */
ScRecording *sc_recording_parse(const char *text, const char *path, char **variables, GError **error);
ScRecording *sc_recording_load(const char *path, GError **error);
void sc_recording_free(ScRecording *recording);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScRecording, sc_recording_free)

/* One of its URLs, on `origin` if it was on the recording's own. NULL if it is no web address. */
ScUrl *sc_recording_move(const ScRecording *recording, const char *href, const char *origin);

/* Its first `count` steps. Of many, only the last. */
ScTrail *sc_recording_trail(const ScRecording *recording, unsigned count);
