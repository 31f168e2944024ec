/* sitecheck check: reads its inputs, runs the pipeline and publishes the reports. */
#include "engine/check.h"
#include "checks/triage/policy.h"
#include "cli/commands/commands.h"
#include "cli/options/url_list.h"
#include "cli/output/console.h"
#include "cli/output/report_files.h"
#include "model/stored/run_json.h"
#include "serve/static_files.h"

static ScStaticSite *serve_folder(ScSession *session, GError **error)
{
    ScStaticSite *site = sc_static_site_start(&session->loop, session->options->folder, error);
    if (site == NULL)
        return NULL;
    const GPtrArray *warnings = sc_static_site_warnings(site);
    for (guint i = 0; i < warnings->len; i++)
        sc_console_say("sitecheck: %s", (const char *)warnings->pdata[i]);
    const char *path = session->options->path_prefix;
    g_autofree char *address =
        g_strdup_printf("http://127.0.0.1:%d%s", sc_static_site_port(site), path != NULL ? path : "/");
    g_autoptr(ScUrl) start = sc_url_parse(address);
    sc_session_set_site(session, start);
    return site;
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

static ScRun *begin_run(const ScSession *session, const GPtrArray *urls)
{
    const ScOptions *options = session->options;
    g_autoptr(GDateTime) now = g_date_time_new_now_utc();
    g_autofree char *started_at = g_date_time_format(now, "%Y-%m-%dT%H:%M:%SZ");
    g_autofree char *digest = urls != NULL ? digest_of(urls) : NULL;
    ScRun *run = sc_run_new();
    run->start_url = sc_run_intern(run, session->site.start->href);
    run->started_at = sc_run_intern(run, started_at);
    run->list_digest = sc_run_intern(run, digest);
    run->fail_on = options->fail_on;
    run->shard = options->shard;
    run->keep_query = options->keep_query;
    sc_policy_add(run, options->ignores, options->severities);
    if (options->compare_url != NULL) {
        run->compare_url = sc_run_intern(run, options->compare_url->href);
        run->reference = sc_run_new();
        run->reference->start_url = sc_run_intern(run->reference, session->reference.start->href);
        run->reference->started_at = sc_run_intern(run->reference, started_at);
        run->reference->keep_query = options->keep_query;
    }
    return run;
}

static int check(ScSession *session, const ScPipelineInput *input)
{
    gint64 began_ms = sc_now_ms();
    g_autoptr(ScRun) run = begin_run(session, input->urls);
    const GError *unfinished = sc_pipeline_run(session, input, run);
    run->duration_ms = sc_now_ms() - began_ms;
    run->interrupted = session->signal != 0;
    if (unfinished != NULL && sc_console_fail(unfinished) == SC_EXIT_BAD_INPUT)
        return SC_EXIT_BAD_INPUT;
    return sc_session_exit_code(session, sc_report_files_publish(run, session->options));
}

int sc_cmd_check(const ScOptions *options)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(ScSession) session = sc_session_new(options);
    g_autoptr(ScStaticSite) folder = options->folder != NULL ? serve_folder(session, &error) : NULL;
    g_autoptr(GPtrArray) urls = error == NULL && options->urls_file != NULL
                                    ? sc_url_list_read(options->urls_file, session->site.start, &error)
                                    : NULL;
    g_autoptr(ScRun) baseline =
        error == NULL && options->baseline_file != NULL ? sc_run_load(options->baseline_file, &error) : NULL;
    if (error != NULL || !sc_report_files_prepare(options, &error))
        return sc_console_fail(error);
    return check(session, &(ScPipelineInput){urls, baseline, folder != NULL ? SC_STATUS_NOT_PROXIED : 0});
}
