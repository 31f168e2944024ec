/* One run of the tool check, snapshot or gate: the command of that name, with the user's config file. */
#pragma once

#include "cli/commands/task.h"
#include "cli/mcp/permissions.h"
#include "cli/mcp/tools.h"

/* What the jobs of one server share. */
typedef struct {
    ScMainLoop *main_loop;
    const ScOptions *options; /* Those of `sitecheck mcp`. */
    ScPermissions permissions;
    char *snapshot_file; /* The one that the agent has taken, or NULL. */
    GPtrArray *reports;  /* ScReport *: of the last few answers, the latest first. */
} ScMcpContext;

typedef struct ScMcpJob ScMcpJob;

typedef struct {
    void (*on_progress)(void *data);
    void (*on_done)(void *data); /* It may free the job. */
    void *data;
} ScMcpJobHandlers;

ScMcpContext sc_mcp_context_init(ScMainLoop *main_loop, const ScOptions *options);
void sc_mcp_context_clear(ScMcpContext *context);
/* The tool explain. */
void sc_mcp_context_explain(const ScMcpContext *context, const char *id, ScMcpAnswer *answer);

/* Jobs with another `folder_number` write their reports to another folder. With 0 it is the usual one. */
ScMcpJob *sc_mcp_job_start(ScMcpContext *context, ScTool tool, char *const *arguments, unsigned folder_number,
                           const ScMcpJobHandlers *handlers);
/* In any state, and accepts NULL. */
void sc_mcp_job_free(ScMcpJob *job);

/* A sentence on how far it is. */
const char *sc_mcp_job_progress(const ScMcpJob *job);
/* Whether a file of the project has changed since it began. */
bool sc_mcp_job_is_outdated(const ScMcpJob *job);

/* Once, for a job that is done: writes its reports. The answer is the job's. */
const ScMcpAnswer *sc_mcp_job_conclude(ScMcpJob *job);
