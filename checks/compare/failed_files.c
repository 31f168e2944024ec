#include "checks/compare/failed_files.h"

#include "checks/rules/failed_requests.h"
#include "model/pairing/peers.h"

/* The addresses (const char *) of the site's own files of this kind that failed, or of those that loaded. */
static GPtrArray *files_of(const ScCheck *check, const ScFacts *facts, ScResourceKind kind, bool failed)
{
    GPtrArray *urls = g_ptr_array_new();
    SC_EACH (const ScResource, resource, facts->resources) {
        if (resource->kind != kind || resource->noise || !sc_resource_is_ours(check, resource))
            continue;
        g_autofree char *fault = sc_resource_fault(facts, resource);
        if ((fault != NULL) == failed)
            g_ptr_array_add(urls, (gpointer)resource->url);
    }
    return urls;
}

static bool has_file_beyond(const GPtrArray *urls, const GPtrArray *others)
{
    g_autofree int *peers = sc_pair_files(urls, others, false);
    for (guint i = 0; i < urls->len; i++) {
        if (peers[i] == SC_NO_PEER)
            return true;
    }
    return false;
}

/* For a page that the reference cannot show, its other pages tell. */
static GPtrArray *old_failures(const ScCheck *check, ScResourceKind kind)
{
    if (check->reference != NULL && check->reference_condition == SC_CONDITION_WORKING)
        return files_of(check, check->reference, kind, true);
    bool has_reference = check->reference != NULL && check->run->reference != NULL;
    return has_reference ? sc_run_recall(check->run->reference, SC_BROKEN_FILES) : g_ptr_array_new();
}

bool sc_file_newly_fails(const ScCheck *check, ScResourceKind kind)
{
    g_autoptr(GPtrArray) failed = files_of(check, check->facts, kind, true);
    g_autoptr(GPtrArray) old = failed->len > 0 ? old_failures(check, kind) : NULL;
    return old != NULL && has_file_beyond(failed, old);
}

bool sc_code_newly_fails(const ScCheck *check)
{
    return sc_file_newly_fails(check, SC_RESOURCE_SCRIPT) ||
           sc_file_newly_fails(check, SC_RESOURCE_STYLESHEET);
}

bool sc_file_was_mended(const ScCheck *check, ScResourceKind kind)
{
    g_autoptr(GPtrArray) failed_before = files_of(check, check->reference, kind, true);
    g_autoptr(GPtrArray) failed = files_of(check, check->facts, kind, true);
    g_autoptr(GPtrArray) loaded_before = files_of(check, check->reference, kind, false);
    g_autoptr(GPtrArray) loaded = files_of(check, check->facts, kind, false);
    return has_file_beyond(failed_before, failed) && has_file_beyond(loaded, loaded_before);
}
