/* Asks the kernel to run the browser for throughput. */
#pragma once

#include <uv.h>

/* uv_spawn, with the child as batch work. Its share of the CPU stays the same. The policy is left alone
 * outside Linux, or if the user has chosen one. */
int sc_spawn_as_batch(uv_loop_t *loop, uv_process_t *process, const uv_process_options_t *options);
