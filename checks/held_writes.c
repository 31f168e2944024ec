#include "checks/held_writes.h"

#include "model/each.h"
#include "model/record/record.h"

/* Such a page may be blank whatever it is allowed to send. */
static bool lacks_own_script_or_data(const ScFacts *facts)
{
    SC_EACH (const ScResource, resource, facts->resources) {
        bool is_broken = resource->kind == SC_RESOURCE_SCRIPT
                             ? resource->status >= 400 || resource->is_html
                             : resource->kind == SC_RESOURCE_FETCH && resource->status >= 500;
        if (resource->own && is_broken)
            return true;
    }
    return false;
}

bool sc_held_write_may_be_awaited(const ScFacts *facts)
{
    SC_EACH (const ScHeldWrite, write, facts->held) {
        if (!write->is_harmless_to_hold)
            return !lacks_own_script_or_data(facts);
    }
    return false;
}

void sc_held_writes_compare(ScFacts *preview, const ScFacts *reference)
{
    for (guint i = 0; i < preview->held->len; i++) {
        SC_EACH (const ScHeldWrite, theirs, reference->held) {
            if (g_str_equal(g_array_index(preview->held, ScHeldWrite, i).name, theirs->name))
                sc_record_set(preview, cJSON_CreateTrue(), "held/%u/harmless", i);
        }
    }
}
