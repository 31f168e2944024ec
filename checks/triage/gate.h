/* The severities of `gate`: what nobody intends blocks a release. */
#pragma once

#include "model/run.h"

/* Raises findings as their rules' `gate` column says. The user's --severity comes after it. */
void sc_gate_apply(ScRun *run);
