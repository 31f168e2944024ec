#include "cdp/scheduling.h"

#ifdef __linux__
#include <linux/sched.h>
/* It has a struct sched_param of its own, and libuv has included the C library's. */
#define sched_param kernel_sched_param
#include <linux/sched/types.h>
#include <sys/syscall.h>
#include <unistd.h>
#endif

/* Long enough for most of a renderer's tasks. Linux before 6.12 ignores it. */
#define TURN_NS 30000000

/* The browser's threads wake each other hundreds of times a page. By default each wake-up interrupts the
 * sender, and on busy cores that switching takes a quarter of the time. */
int sc_spawn_as_batch(uv_loop_t *loop, uv_process_t *process, const uv_process_options_t *options)
{
#ifdef __linux__
    struct sched_attr own = {0};
    if (syscall(SYS_sched_getattr, 0, &own, sizeof own, 0) == 0 && own.sched_policy == SCHED_NORMAL) {
        /* Only inheritance reaches all its threads and children, so the policy is ours during the spawn. */
        struct sched_attr batch = own;
        batch.sched_policy = SCHED_BATCH;
        batch.sched_runtime = TURN_NS;
        syscall(SYS_sched_setattr, 0, &batch, 0);
        int failure = uv_spawn(loop, process, options);
        syscall(SYS_sched_setattr, 0, &own, 0);
        return failure;
    }
#endif
    return uv_spawn(loop, process, options);
}
