/* Gives each site an address, serving it if it is a folder, and begins the run. */
#include "checks/triage/triage.h"
#include "engine/stages/stages.h"
#include "model/secrets/redact.h"
#include "model/snapshot/snapshot.h"
#include "model/text.h"

#define MAX_EXCUSED_CHARS 60

/* A folder is to replace production, so unless the user says otherwise, that is the address in its pages. */
static const ScUrl *assumed_address(const ScJob *job, const ScJobSite *given)
{
    return given->folder != NULL && given->built_for == NULL ? job->reference.url : NULL;
}

static ScRelocation *relocation_of(const ScJob *job, const ScJobSite *given, const char *to)
{
    const ScUrl *assumed = assumed_address(job, given);
    if (assumed != NULL)
        return sc_relocation_new((const char *const[]){assumed->origin, NULL}, to);
    return given->built_for != NULL ? sc_relocation_new((const char *const *)given->built_for, to) : NULL;
}

static ScUrl *serve_folder(ScEngine *engine, ScSide *side, const ScJobSite *given)
{
    g_autoptr(GError) error = NULL;
    side->server = sc_static_site_start(engine->loop, given->folder, given->netlify_config, &error);
    if (side->server == NULL) {
        sc_engine_fail(engine, error);
        return NULL;
    }
    SC_EACH_POINTER (const char, warning, side->server->folder->warnings)
        sc_engine_notify(engine, SC_NOTICE_TROUBLE, "%s", warning);
    const char *path = engine->job->path_prefix;
    g_autofree char *origin = g_strdup_printf("http://127.0.0.1:%d", sc_server_port(side->server->http));
    side->server->relocation = relocation_of(engine->job, given, origin);
    g_autofree char *address = g_strconcat(origin, path != NULL ? path : "/", NULL);
    return sc_url_parse(address);
}

static void on_excuse(const char *page, const char *element, const char *excuse, void *data)
{
    const ScEngine *engine = data;
    g_autofree char *text = g_strdup(element);
    if (engine->run->secrets != NULL)
        sc_secrets_hide(engine->run->secrets, text);
    g_autofree char *name = sc_text_clip(text, MAX_EXCUSED_CHARS);
    sc_engine_notify(engine, SC_NOTICE_QUOTE, "Not reported on %.*s: \"%s\" (%s)", (int)strcspn(page, "?"),
                     page, name, excuse);
}

static void tell_audit_of_folders(ScEngine *engine)
{
    const ScStaticSite *production = engine->sides[SC_SIDE_REFERENCE].server;
    for (ScSide *side = engine->sides; side < engine->sides + engine->side_count; side++) {
        if (side->server == NULL)
            continue;
        side->audit.is_netlify_folder = side->server->folder->files.is_netlify_site;
        side->audit.marked_forms = side->server->folder->forms;
        side->audit.forms_on_production = production != NULL ? production->folder->forms : NULL;
    }
}

static ScUrl *address_of(ScEngine *engine, ScSide *side, const ScJobSite *given)
{
    if (given->snapshot != NULL)
        return sc_url_parse(sc_snapshot_origin(given->snapshot, engine->sides->address));
    return given->folder != NULL ? serve_folder(engine, side, given) : sc_url_copy(given->url);
}

static bool is_unserved(const void *folder, const ScUrl *url, bool is_data)
{
    return sc_folder_leaves_to_netlify(folder, url, is_data);
}

/* A page of the folder lacks what its functions would give, so production's is drawn without that too. */
static void withhold_functions_from_production(ScEngine *engine)
{
    const ScStaticSite *preview = engine->sides[SC_SIDE_CHECKED].server;
    ScSide *production = &engine->sides[SC_SIDE_REFERENCE];
    if (preview == NULL || engine->side_count < SC_SIDE_COUNT || engine->job->reference.folder != NULL)
        return;
    production->audit.unserved_status = SC_STATUS_NOT_PROXIED;
    engine->traffic->policy.is_unserved = is_unserved;
    engine->traffic->policy.folder = preview->folder;
}

static bool open_site(ScEngine *engine, const ScJobSite *given)
{
    if (given->url == NULL && given->folder == NULL && given->snapshot == NULL)
        return true;
    ScSide *side = &engine->sides[engine->side_count++];
    side->address = address_of(engine, side, given);
    if (side->address == NULL)
        return false;
    side->credentials = sc_credentials_copy(given->credentials);
    /* A snapshot holds no session, but its scripts look for one in the cookies and the storage. It may have
     * the preview's, since nothing that it sends goes anywhere. */
    bool borrows_session = given->snapshot != NULL && !sc_credentials_sign_in(given->credentials);
    /* Both start at the checked site's path. */
    side->site = (ScSite){
        side == engine->sides ? sc_url_copy(side->address)
                              : sc_url_on_origin(engine->sides->address, side->address->origin),
        borrows_session ? engine->sides->credentials : side->credentials, .snapshot = given->snapshot};
    side->was_given_session =
        given->credentials->cookies->len > 0 || given->credentials->storage->child != NULL;
    side->audit = (ScAuditSettings){.site = &side->site,
                                    .moved_from = assumed_address(engine->job, given),
                                    .probe_links = !engine->job->no_link_probe,
                                    .status_only = engine->lists_only,
                                    /* A snapshot may be of a folder. */
                                    .unserved_status = given->url == NULL ? SC_STATUS_NOT_PROXIED : 0,
                                    .on_excuse = side == engine->sides ? on_excuse : NULL,
                                    .data = engine};
    return true;
}

/* Without origins, since each shard may serve the site on a port of its own. */
static char *digest_of(const GPtrArray *urls)
{
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA1);
    for (guint i = 0; i < urls->len; i++) {
        g_checksum_update(checksum, (const guchar *)sc_url_local(urls->pdata[i]), -1);
        g_checksum_update(checksum, (const guchar *)"\n", 1);
    }
    return g_strdup(g_checksum_get_string(checksum));
}

static bool has_credentials(const ScJob *job)
{
    return sc_credentials_sign_in(job->site.credentials) ||
           sc_credentials_sign_in(job->reference.credentials);
}

static ScRun *run_of_site(const ScJob *job, const ScSite *site, GPtrArray *secrets, const char *started_at)
{
    ScRun *run = sc_run_new();
    run->secrets = g_ptr_array_ref(secrets);
    run->start_url = sc_run_intern(run, site->start->href);
    run->started_at = sc_run_intern_verbatim(run, started_at);
    /* Signed in, a query is as likely to order something as to name a page. */
    run->keep_query = job->keep_query || (job->gate && job->urls == NULL && !has_credentials(job));
    run->passes = job->passes;
    return run;
}

static void add_secrets(gpointer recording, gpointer secrets)
{
    const GPtrArray *typed = recording != NULL ? ((const ScRecording *)recording)->secrets : NULL;
    for (guint i = 0; typed != NULL && i < typed->len; i++)
        sc_secrets_add_password(secrets, typed->pdata[i]);
}

ScRun *sc_engine_begin_run(const ScEngine *engine)
{
    const ScJob *job = engine->job;
    const ScSide *reference = &engine->sides[SC_SIDE_REFERENCE];
    g_autoptr(GDateTime) now = g_date_time_new_now_utc();
    g_autofree char *started_at = g_date_time_format(now, "%Y-%m-%dT%H:%M:%SZ");
    g_autofree char *digest = job->urls != NULL ? digest_of(job->urls) : NULL;
    g_autoptr(GPtrArray) secrets = g_ptr_array_new_with_free_func(g_free);
    sc_secrets_add_credentials(secrets, job->site.credentials);
    sc_secrets_add_credentials(secrets, job->reference.credentials);
    add_secrets(job->login.recording, secrets);
    if (job->journeys != NULL)
        g_ptr_array_foreach(job->journeys, add_secrets, secrets);

    ScRun *run = run_of_site(job, &engine->sides[SC_SIDE_CHECKED].site, secrets, started_at);
    run->list_digest = sc_run_intern_verbatim(run, digest);
    run->folder = sc_run_intern(run, job->site.folder);
    run->compare_folder = sc_run_intern(run, job->reference.folder);
    const ScSnapshot *snapshot = job->reference.snapshot;
    run->compare_snapshot = snapshot != NULL ? sc_run_intern(run, sc_snapshot_path(snapshot)) : NULL;
    run->device = job->load.mobile ? "mobile" : "desktop";
    run->accepted = job->accepted;
    run->fail_on = job->fail_on;
    run->signed_in = sc_login_is_given(&job->login);
    run->shard = job->shard;
    run->gate = job->gate;
    if (job->external_left_out)
        sc_run_add_gap(run,
                       "The pass `external` was left out, since --block-third-party forbids other hosts.");
    sc_policy_add(run, job->ignores, job->severities);
    if (reference->address != NULL) {
        run->compare_url = sc_run_intern(run, reference->address->href);
        run->compare_signed_in = sc_credentials_sign_in(reference->site.credentials) ||
                                 (snapshot != NULL && sc_snapshot_is_signed_in(snapshot));
        run->reference = run_of_site(job, &reference->site, secrets, started_at);
    }
    return run;
}

static void add_host(GStrvBuilder *hosts, const char *address)
{
    g_autoptr(ScUrl) url = sc_url_parse(address);
    if (url != NULL)
        g_strv_builder_add(hosts, url->host);
}

/* Those of the sites, and where they sign in. */
static char **list_hosts(const ScEngine *engine)
{
    const ScLogin *login = &engine->job->login;
    g_autoptr(GStrvBuilder) hosts = g_strv_builder_new();
    for (int side = 0; side < engine->side_count; side++)
        g_strv_builder_add(hosts, engine->sides[side].address->host);
    add_host(hosts, login->address);
    for (char **origin = login->origins; origin != NULL && *origin != NULL; origin++)
        add_host(hosts, *origin);
    return g_strv_builder_end(hosts);
}

static void open_sites(ScEngine *engine)
{
    const ScJob *job = engine->job;
    if (!open_site(engine, &job->site) || !open_site(engine, &job->reference))
        return;
    for (int side = 0; side < engine->side_count; side++)
        engine->sides[side].audit.production = engine->sides[SC_SIDE_REFERENCE].address;
    tell_audit_of_folders(engine);
    engine->allowed_hosts = job->block_third_party ? list_hosts(engine) : NULL;
    engine->traffic = sc_traffic_new(&(ScPolicy){
        .preview = &engine->sides[SC_SIDE_CHECKED].site,
        .reference = engine->side_count > 1 ? &engine->sides[SC_SIDE_REFERENCE].site : NULL,
        .excludes = job->excludes,
        .allowed_hosts = engine->allowed_hosts,
        .allowed_writes = job->allowed_writes,
        .allowed_preview_writes = job->allowed_preview_writes,
        .include_subdomains = job->include_subdomains,
        .has_credentials = has_credentials(job),
        .holds_writes = engine->side_count > 1 || job->recorder != NULL || job->passes & SC_PASS_PRESS});
    if (job->history != NULL) {
        sc_history_begin_round(job->history);
        engine->traffic->on_sent = sc_history_note_request;
        engine->traffic->data = job->history;
    }
    withhold_functions_from_production(engine);
    /* With an alias, the headers that we see are not those that the browser needs. */
    if (job->gate && !job->load.no_shortcuts && job->load.host_alias == NULL)
        engine->traffic->files = sc_file_cache_new();
    engine->fetcher = sc_fetcher_new(
        engine->loop,
        &(ScFetcherSettings){(int)job->timeout_ms, job->load.insecure, job->load.mobile,
                             engine->allowed_hosts, job->cdp_urls != NULL || job->browser_args != NULL});
    engine->run = sc_engine_begin_run(engine);
}

const ScStage sc_stage_open_sites = {.finish = open_sites};
