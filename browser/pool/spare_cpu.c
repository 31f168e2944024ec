#include "browser/pool/spare_cpu.h"

#include <stdbool.h>
#include <uv.h>

#define READING_MS 200
/* Idle time, as a part of one core. */
#define ENOUGH_IDLE 0.04
/* Pages come in bursts, so the cores must have been full for this long. */
#define FULL_MS 1500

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
    bool is_idle = idle > ENOUGH_IDLE && spare->read_ms != 0;
    if (is_idle || now_ms > spare->changed_ms + FULL_MS) {
        spare->pages = is_idle ? MIN(spare->pages + 1, max_pages) : spare->pages - (spare->pages > 0);
        spare->changed_ms = now_ms;
    }
    spare->read_ms = now_ms;
    spare->idle_ms = idle_ms;
}
