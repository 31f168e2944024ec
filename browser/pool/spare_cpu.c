#include "browser/pool/spare_cpu.h"

#include <uv.h>

#define READING_MS 200
/* Idle time, as a part of one core. */
#define PLENTY 0.15
#define HARDLY_ANY 0.03

void sc_spare_cpu_update(ScSpareCpu *spare, unsigned max_pages, gint64 now_ms)
{
    uv_cpu_info_t *cores = NULL;
    int count = 0;
    if (now_ms < spare->read_ms + READING_MS || uv_cpu_info(&cores, &count) != 0)
        return;
    guint64 idle_ms = 0;
    for (int i = 0; i < count; i++)
        idle_ms += cores[i].cpu_times.idle;
    uv_free_cpu_info(cores, count);
    double idle = (double)(idle_ms - spare->idle_ms) / (double)(now_ms - spare->read_ms);
    if (idle > PLENTY && spare->read_ms != 0)
        spare->pages = MIN(spare->pages + 1, max_pages);
    else if (idle < HARDLY_ANY && spare->pages > 0)
        spare->pages--;
    spare->read_ms = now_ms;
    spare->idle_ms = idle_ms;
}
