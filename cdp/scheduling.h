/* Asks the kernel to run the browser for throughput. */
#pragma once

/* Makes this process batch work, which a browser that it then starts inherits. Their share of the CPU stays
 * the same. Does nothing outside Linux, or if the user has chosen a policy. */
void sc_schedule_as_batch(void);
