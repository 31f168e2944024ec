/* Decides when a call's job runs, and when the call is answered.
 *
 * Clients give up on a call after a minute, and a run may take longer. So a job outlives its call, and the
 * same call again picks it up: unless the project has been edited since, which starts it anew. */
#pragma once

#include "cli/commands/main_loop.h"
#include "cli/mcp/protocol.h"
#include "cli/options/options.h"

typedef struct ScMcpQueue ScMcpQueue;

/* `on_answered` runs after each answer that was not given at once. */
ScMcpQueue *sc_mcp_queue_new(ScMainLoop *main_loop, const ScOptions *options, void (*on_answered)(void *data),
                             void *data);
/* Ends the jobs, and leaves their calls unanswered. */
void sc_mcp_queue_free(ScMcpQueue *queue);

void sc_mcp_queue_add(ScMcpQueue *queue, ScMcpCall *call, ScTool tool, char *const *arguments);
/* Its job ends too, unless another call waits for it. */
void sc_mcp_queue_cancel(ScMcpQueue *queue, const ScMcpCall *call);
