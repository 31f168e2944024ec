/* One replay of a recording, and the steps of a visit that do it. */
#pragma once

#include "explorer/journey/reach.h"
#include "model/replay/recording.h"

typedef struct {
    const ScRecording *recording;
    bool audits; /* Each state that it reaches is added to the visit's facts. */
    /* For a sign-in: if set, these are typed in place of what was recorded. */
    const char *user;
    const char *password;
    bool holds_landing;     /* See sc_tab_expect_landing. */
    bool withholds_secrets; /* The recording's are for another site. */

    /* The steps fill in the rest. The owner frees it. */
    unsigned position; /* Of the step that runs or has failed, from 1. */
    bool passed;
    char *failure;      /* Why that step failed, or NULL. */
    GBytes *screenshot; /* JPEG, of the tab after the failure. Or NULL. */
    int width, height;  /* Of the window. */
    ScReach reach;
    char *stamp;    /* Of the document before the step: see js/replay/steps.js. */
    ScTrail *trail; /* The steps up to the state that is being audited. */
    unsigned modifiers;
    bool is_offline; /* By the recording's wish, so failed requests are no faults. */
} ScPlayback;

void sc_playback_clear(ScPlayback *playback);

/* The one at `position`. */
const ScRecordedStep *sc_playback_step(const ScPlayback *playback);

/* Which step failed, and why. */
char *sc_playback_describe_failure(const ScPlayback *playback);

/* Replays the whole recording. It does not fail: its argument, an ScPlayback, says how far it came. */
extern const ScStepKind sc_step_replay;

/* Does the step at that argument's `position`, and waits for the navigation that it asserts. */
extern const ScStepKind sc_step_act;

/* Likewise, for a step that navigates or sets the window or the network. */
extern const ScStepKind sc_step_steer;
