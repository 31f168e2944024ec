/* Words a run's faults for an agent: all of them in short, or one in full. */
#pragma once

#include "cli/mcp/answer.h"
#include "report/report.h"

void sc_faults_list(const ScReport *report, ScMcpAnswer *answer);

/* False if the report has no fault with this id. */
bool sc_faults_explain(const ScReport *report, const char *id, ScMcpAnswer *answer);
