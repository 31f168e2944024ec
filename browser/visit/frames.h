/* Which frames are part of a document's page. Only our scripts can tell a frame that is shown from one that
 * is hidden, so they call SC_FRAME_BINDING in each: see ownDocumentIn in inject/element/tree.js. */
#pragma once

#include <cJSON.h>
#include <glib.h>
#include <stdbool.h>

#define SC_FRAME_BINDING "sitecheckOwnFrame"

typedef struct ScFrames ScFrames;

/* `main_frame` is an id, and is borrowed. */
ScFrames *sc_frames_new(const char *main_frame);
void sc_frames_free(ScFrames *frames);

/* Returns the id of the frame that this event makes part of the page, or NULL. */
const char *sc_frames_event(ScFrames *frames, const char *method, const cJSON *params);

bool sc_frames_is_main(const ScFrames *frames, const char *frame);

/* Whether it is the main frame, or one that has become part of the page. */
bool sc_frames_is_own(const ScFrames *frames, const char *frame);

/* As that, for an execution context. One that is not known is the main frame's. */
bool sc_frames_is_own_context(const ScFrames *frames, int context);

/* Grows whenever a frame becomes part of the page. */
unsigned sc_frames_activity(const ScFrames *frames);
