#include "browser/traffic/traffic.h"

#include "model/each.h"
#include "model/identity.h"
#include "model/known.h"
#include "model/text.h"

#include <string.h>

#define MAX_ROUTES 1000
#define MAX_ROUTE_CHARS 200
#define MAX_OPERATIONS 100
#define MAX_BODIES 1000
#define MAX_NAMED_WRITES 10
#define OTHER_ROUTES "(other routes)"

static GHashTable *table_new(GDestroyNotify free_value)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_value);
}

static void free_operation(gpointer operation)
{
    g_hash_table_unref(((ScOperation *)operation)->bodies);
    g_free(operation);
}

ScTraffic *sc_traffic_new(const ScPolicy *policy)
{
    ScTraffic traffic = {.policy = *policy,
                         .scouting = policy->has_credentials ? sc_scouting_new() : NULL,
                         .has_cause_to_hold = policy->holds_writes || policy->excludes != NULL,
                         .sent = sc_run_new(),
                         .held = table_new(g_free),
                         .strings = g_string_chunk_new(1024),
                         .unrecorded = g_ptr_array_new(),
                         .lacking = table_new(NULL)};
    traffic.policy.addresses = table_new(NULL);
    traffic.policy.barred = table_new(NULL);
    traffic.policy.operations = table_new(free_operation);
    traffic.policy.persisted = table_new(g_free);
    return g_memdup2(&traffic, sizeof traffic);
}

void sc_traffic_free(ScTraffic *traffic)
{
    if (traffic == NULL)
        return;
    g_hash_table_unref(traffic->policy.addresses);
    g_hash_table_unref(traffic->policy.barred);
    g_hash_table_unref(traffic->policy.operations);
    g_hash_table_unref(traffic->policy.persisted);
    g_clear_pointer(&traffic->scouting, sc_scouting_free);
    sc_file_cache_free(traffic->files);
    sc_run_free(traffic->sent);
    g_hash_table_unref(traffic->held);
    g_ptr_array_unref(traffic->unrecorded);
    g_hash_table_unref(traffic->lacking);
    g_string_chunk_free(traffic->strings);
    g_free(traffic);
}

void sc_traffic_note_address(ScTraffic *traffic, const ScUrl *url, unsigned flags)
{
    ScPolicy *policy = &traffic->policy;
    g_hash_table_insert(policy->addresses, sc_policy_address(policy, url),
                        GUINT_TO_POINTER(flags | sc_policy_address_flags(policy, url)));
    traffic->has_cause_to_hold |= (flags & SC_ADDRESS_ACTS) != 0;
    if (flags & SC_ADDRESS_BARRED)
        g_hash_table_add(policy->barred, sc_policy_plain_address(url));
}

/* Without the query and the ids, either of which may be a secret. */
static char *route_of(const ScSite *site, const ScUrl *url)
{
    g_autofree char *pattern = sc_url_pattern(url, false);
    g_autofree char *route = g_strconcat(sc_site_trusts(site, url) ? "" : url->origin, pattern, NULL);
    return sc_text_clip(route, MAX_ROUTE_CHARS);
}

void sc_traffic_count_sent(ScTraffic *traffic, const ScSite *site, const ScOutgoing *request, bool is_read)
{
    if (site->snapshot != NULL)
        return;
    g_autofree char *route = route_of(site, request->url);
    g_autofree char *method = sc_text_clip(request->method, MAX_ROUTE_CHARS);
    sc_run_add_sent(traffic->sent,
                    &(ScSent){!sc_policy_is_preview(&traffic->policy, site), method,
                              traffic->sent->sent->len < MAX_ROUTES ? route : OTHER_ROUTES, is_read, 1});
}

ScOperation *sc_traffic_operation(const ScTraffic *traffic, const char *name)
{
    return name != NULL ? g_hash_table_lookup(traffic->policy.operations, name) : NULL;
}

static void add_operation(ScTraffic *traffic, const char *name)
{
    if (sc_traffic_operation(traffic, name) != NULL ||
        g_hash_table_size(traffic->policy.operations) >= MAX_OPERATIONS)
        return;
    ScOperation operation = {.bodies = table_new(NULL)};
    g_hash_table_insert(traffic->policy.operations, g_strdup(name), g_memdup2(&operation, sizeof operation));
}

static const ScHeldWrite *note_held(ScTraffic *traffic, const ScSite *site, const ScOutgoing *request,
                                    ScGround ground)
{
    bool has_room = g_hash_table_size(traffic->held) < MAX_ROUTES;
    g_autofree char *route = has_room ? route_of(site, request->url) : g_strdup(OTHER_ROUTES);
    g_autofree char *name = g_strdup_printf("%.16s %s", request->method, route);
    g_autofree char *operation =
        has_room && ground == SC_GROUND_MAY_WRITE ? sc_request_operation(request) : NULL;
    g_autofree char *key = g_strdup_printf("%s\n%d\n%s", name, request->kind == SC_REQUEST_BEACON,
                                           operation != NULL ? operation : "");
    if (operation != NULL)
        add_operation(traffic, operation);
    if (!g_hash_table_contains(traffic->held, key)) {
        ScHeldWrite write = {g_string_chunk_insert_const(traffic->strings, name),
                             operation != NULL ? g_string_chunk_insert_const(traffic->strings, operation)
                                               : NULL,
                             request->kind == SC_REQUEST_BEACON};
        g_hash_table_insert(traffic->held, g_strdup(key), g_memdup2(&write, sizeof write));
    }
    return g_hash_table_lookup(traffic->held, key);
}

ScRuling sc_traffic_decide(ScTraffic *traffic, const ScSituation *situation, const ScOutgoing *request,
                           GPtrArray *held)
{
    traffic->has_cause_to_hold |= request->prefetch != SC_PREFETCH_NONE;
    sc_request_note_persisted(request, traffic->policy.persisted);
    ScRuling ruling = sc_policy_decide(&traffic->policy, situation, request);
    if (ruling.treatment == SC_TREATMENT_SEND && !sc_method_is_safe(request->method) &&
        ruling.ground != SC_GROUND_DEV_SERVER)
        sc_traffic_count_sent(traffic, situation->site, request, ruling.ground == SC_GROUND_READ);

    bool is_loading = situation->moment == SC_MOMENT_LOADING || situation->moment == SC_MOMENT_LANDING;
    if (is_loading && ruling.treatment == SC_TREATMENT_HOLD && ruling.ground != SC_GROUND_BANNED) {
        const ScHeldWrite *write = note_held(traffic, situation->site, request, ruling.ground);
        if (held != NULL && !g_ptr_array_find(held, write, NULL))
            g_ptr_array_add(held, (gpointer)write);
    }
    return ruling;
}

static void blame_if_redirected(G_GNUC_UNUSED gpointer name, gpointer value, G_GNUC_UNUSED gpointer data)
{
    ScOperation *operation = value;
    operation->creates |= operation->status == 307 || operation->status == 308;
}

void sc_traffic_note_answer(ScTraffic *traffic, const ScOutgoing *request, int status)
{
    g_autofree char *name = sc_request_operation(request);
    ScOperation *operation = sc_traffic_operation(traffic, name);
    if (status == 201 && (operation == NULL || request->is_redirected))
        g_hash_table_foreach(traffic->policy.operations, blame_if_redirected, NULL);
    if (operation == NULL)
        return;
    operation->status = status;
    operation->creates |= status == 201;
    if (g_hash_table_size(operation->bodies) < MAX_BODIES)
        g_hash_table_add(operation->bodies, sc_request_digest(request));
}

static bool is_sent(const ScOperation *operation)
{
    return operation != NULL && operation->is_needed && !operation->creates;
}

bool sc_traffic_lacks_needed(const ScTraffic *traffic, const ScFacts *facts)
{
    SC_EACH (const ScHeldWrite, write, facts->held) {
        if (is_sent(sc_traffic_operation(traffic, write->operation)))
            return true;
    }
    return false;
}

static void report_held(const ScTraffic *traffic, ScRun *run)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, traffic->held);
    for (gpointer value; g_hash_table_iter_next(&iterator, NULL, &value);) {
        const ScHeldWrite *write = value;
        if (!is_sent(sc_traffic_operation(traffic, write->operation)) &&
            !g_ptr_array_find(names, write->name, NULL))
            g_ptr_array_add(names, (gpointer)write->name);
    }
    g_ptr_array_sort(names, sc_text_order);
    g_autofree char *named = sc_text_name_some(names, MAX_NAMED_WRITES);
    if (names->len > 0)
        sc_run_add_gap(run,
                       "Pages were loaded without these requests, which may write: %s. If one only reads, "
                       "pass its path to --allow-write.",
                       named);
}

void sc_traffic_note_unrecorded(ScTraffic *traffic, const ScUrl *page, const char *url)
{
    const ScUrl *start = traffic->policy.reference->start;
    g_autoptr(ScUrl) parsed = sc_url_parse(url);
    if (parsed != NULL && (sc_url_is_noise(parsed, start) || sc_url_is_dev_servers(parsed)))
        return;
    if (page != NULL)
        g_hash_table_add(traffic->lacking, g_strdup(page->href));
    /* A query may hold a secret. */
    const char *shown = parsed != NULL && sc_url_same_origin(parsed, start) ? parsed->path : url;
    g_autofree char *address = g_strndup(shown, MIN(strcspn(shown, "?"), MAX_ROUTE_CHARS));
    char *kept =
        traffic->unrecorded->len < MAX_ROUTES ? g_string_chunk_insert_const(traffic->strings, address) : NULL;
    if (kept != NULL && !g_ptr_array_find(traffic->unrecorded, kept, NULL))
        g_ptr_array_add(traffic->unrecorded, kept);
}

static void report_unrecorded(const ScTraffic *traffic, ScRun *run)
{
    g_ptr_array_sort(traffic->unrecorded, sc_text_order);
    g_autofree char *named = sc_text_name_some(traffic->unrecorded, MAX_NAMED_WRITES);
    sc_run_add_gap(run, "Not recorded in the snapshot, so not compared: %s.", named);
    SC_EACH_POINTER (ScPage, page, run->reference->pages) {
        if (g_hash_table_contains(traffic->lacking, page->url))
            g_ptr_array_add(sc_run_remember(run->reference, page, SC_REMEMBERED_LACK), (gpointer)page->url);
    }
}

void sc_traffic_report(const ScTraffic *traffic, ScRun *run)
{
    SC_EACH (const ScSent, sent, traffic->sent->sent)
        sc_run_add_sent(run, sent);
    report_held(traffic, run);
    if (traffic->unrecorded->len > 0)
        report_unrecorded(traffic, run);
    for (guint i = 0; i < run->skipped->len && traffic->scouting != NULL; i++) {
        ScSkipped *skipped = &g_array_index(run->skipped, ScSkipped, i);
        g_autoptr(ScUrl) url = sc_url_parse(skipped->url);
        if (url != NULL && (sc_policy_address_flags(&traffic->policy, url) & SC_ADDRESS_ACTS ||
                            sc_scouting_found_action(traffic->scouting, url)))
            skipped->reason = sc_run_intern_verbatim(run, SC_SKIP_ACTS);
    }
}
