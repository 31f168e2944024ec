#include "checks/compare/failed_files.h"

#include "checks/rules/failed_requests.h"
#include "checks/stable_names.h"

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

/* Each of `others` stands for one file only, since two chunks may differ in nothing but their hashes. */
static bool has_file_beyond(const GPtrArray *urls, const GPtrArray *others)
{
    if (urls->len == 0 || urls->len > others->len)
        return urls->len > 0;
    g_autoptr(ScStableNames) stable = sc_stable_names_new();
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < others->len; i++)
        g_ptr_array_add(names, sc_stable_subject(stable, others->pdata[i]));
    for (guint i = 0; i < urls->len; i++) {
        g_autofree char *name = sc_stable_subject(stable, urls->pdata[i]);
        guint place = 0;
        if (!g_ptr_array_find_with_equal_func(names, name, g_str_equal, &place))
            return true;
        g_ptr_array_remove_index_fast(names, place);
    }
    return false;
}

/* For a page that the reference cannot show, its other pages tell. */
static GPtrArray *old_failures(const ScCheck *check, ScResourceKind kind)
{
    if (check->reference != NULL && check->reference_condition == SC_CONDITION_WORKING)
        return files_of(check, check->reference, kind, true);
    GPtrArray *urls = g_ptr_array_new();
    if (check->reference == NULL || check->run->reference == NULL)
        return urls;
    SC_EACH (const ScFinding, finding, check->run->reference->findings) {
        if (g_str_equal(finding->rule, "resource/broken") && !g_ptr_array_find(urls, finding->subject, NULL))
            g_ptr_array_add(urls, (gpointer)finding->subject);
    }
    return urls;
}

bool sc_file_newly_fails(const ScCheck *check, ScResourceKind kind)
{
    g_autoptr(GPtrArray) failed = files_of(check, check->facts, kind, true);
    g_autoptr(GPtrArray) old = failed->len > 0 ? old_failures(check, kind) : NULL;
    return old != NULL && has_file_beyond(failed, old);
}

bool sc_file_was_mended(const ScCheck *check, ScResourceKind kind)
{
    g_autoptr(GPtrArray) failed_before = files_of(check, check->reference, kind, true);
    g_autoptr(GPtrArray) failed = files_of(check, check->facts, kind, true);
    g_autoptr(GPtrArray) loaded_before = files_of(check, check->reference, kind, false);
    g_autoptr(GPtrArray) loaded = files_of(check, check->facts, kind, false);
    return has_file_beyond(failed_before, failed) && has_file_beyond(loaded, loaded_before);
}
