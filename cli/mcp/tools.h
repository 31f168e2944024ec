/* The tools that an agent can call, and their arguments. None of them is an option: those are the user's. */
#pragma once

#include "cli/mcp/answer.h"

#define SC_MAX_TOOL_ARGUMENTS 2

typedef enum {
    SC_TOOL_CHECK,
    SC_TOOL_SNAPSHOT,
    SC_TOOL_GATE,
    SC_TOOL_EXPLAIN,
    SC_TOOL_COUNT,
} ScTool;

/* What an agent is told of the tools as a whole. */
extern const char sc_tools_instructions[];

/* Those that run are named like their commands. */
const char *sc_tool_name(ScTool tool);
bool sc_tool_find(const char *name, ScTool *tool);

/* The array for tools/list. */
cJSON *sc_tools_describe(void);

/* The arguments in the order of the command line. NULL if they are wrong, and then `answer` says why. */
char **sc_tool_read_arguments(ScTool tool, const cJSON *arguments, ScMcpAnswer *answer);
