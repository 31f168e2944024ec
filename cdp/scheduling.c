#include "cdp/scheduling.h"

#ifdef __linux__
#include <linux/sched.h>
#include <linux/sched/types.h>
#include <sys/syscall.h>
#include <unistd.h>
#endif

/* Long enough for most of a renderer's tasks. Linux before 6.12 ignores it. */
#define TURN_NS 30000000

/* The browser's threads wake each other hundreds of times a page. By default each wake-up interrupts the
 * sender, and on busy cores that switching takes a quarter of the time. */
void sc_schedule_as_batch(void)
{
#ifdef __linux__
    struct sched_attr policy = {0};
    if (syscall(SYS_sched_getattr, 0, &policy, sizeof policy, 0) != 0 || policy.sched_policy != SCHED_NORMAL)
        return;
    policy.sched_policy = SCHED_BATCH;
    policy.sched_runtime = TURN_NS;
    syscall(SYS_sched_setattr, 0, &policy, 0);
#endif
}
