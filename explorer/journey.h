/* Replays a recording: makes an action of each of its steps, and audits the states between them. */
#pragma once

#include "browser/action/action.h"
#include "model/replay/recording.h"

typedef struct {
    const ScRecording *recording;
    bool audits;           /* Each state that it reaches is added to the visit's facts. */
    bool holds_landing;    /* See sc_tab_expect_landing. */
    ScPerformer performer; /* For a sign-in, the owner gives it the name and the password. */

    /* The step fills in the rest. The owner frees it. */
    unsigned position; /* Of the recorded step that runs or has failed, from 1. */
    bool passed;
    char *failure;           /* Why that step failed, or NULL. */
    GBytes *screenshot;      /* JPEG, of the tab after the failure. Or NULL. */
    ScUrl *window, *address; /* Of that step's action. */
    ScTrail *trail;          /* The steps up to the state that is being audited. */
} ScPlayback;

void sc_playback_clear(ScPlayback *playback);

/* Which step failed, and why. */
char *sc_playback_describe_failure(const ScPlayback *playback);

/* It does not fail: its argument, an ScPlayback, says how far it came. */
extern const ScStepKind sc_step_replay;
