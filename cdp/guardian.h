/* A child process that kills the browser and removes its folder when we are gone, even after SIGKILL. */
#pragma once

#include <uv.h>

typedef struct ScGuardian ScGuardian;

ScGuardian *sc_guardian_start(uv_loop_t *loop, const char *folder);
void sc_guardian_watch(ScGuardian *guardian, int process_group);

/* Lets it clean up now, and frees it. The loop stays alive until it has finished. */
void sc_guardian_release(ScGuardian *guardian);
