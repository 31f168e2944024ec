/* sitecheck merge: joins the reports of shards, or renders one whole report again. */
#include "checks/roots/roots.h"
#include "checks/triage/triage.h"
#include "cli/commands/accepted_file.h"
#include "cli/commands/commands.h"
#include "cli/output/console.h"
#include "cli/output/report_files.h"
#include "model/stored/run_json.h"

static void take_options(ScRun *run, const ScOptions *options, const ScAccepted *accepted)
{
    run->accepted = accepted;
    sc_policy_add(run, options->job.ignores, options->job.severities);
    if (options->fail_on_given)
        run->fail_on = options->job.fail_on;
}

static int publish(ScRun *run, const ScOptions *options)
{
    g_autoptr(GError) error = NULL;
    return sc_report_files_prepare(options, &error) ? sc_report_files_publish(run, options)
                                                    : sc_console_fail(error);
}

static int render_again(ScRun *run, const ScRun *baseline, const ScOptions *options,
                        const ScAccepted *accepted)
{
    take_options(run, options, accepted);
    if (baseline != NULL)
        sc_baseline_apply(run, baseline);
    sc_policy_apply(run);
    sc_roots_find(run);
    return publish(run, options);
}

int sc_cmd_merge(const ScOptions *options)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(ScMerge) merge = sc_merge_new();
    g_autoptr(ScRun) baseline =
        options->baseline_file != NULL ? sc_run_load(options->baseline_file, &error) : NULL;
    g_autoptr(ScAccepted) accepted = error == NULL ? sc_accepted_file_read(options, &error) : NULL;
    for (char **path = options->arguments; *path != NULL && error == NULL; path++) {
        g_autoptr(ScRun) shard = sc_run_load(*path, &error);
        if (shard != NULL && shard->shard.count == 0 && g_strv_length(options->arguments) == 1)
            return render_again(shard, baseline, options, accepted);
        if (shard != NULL)
            sc_merge_add(merge, shard, *path, &error);
    }
    if (error != NULL)
        return sc_console_fail(error);
    g_autofree char *missing = sc_merge_missing(merge);
    if (missing != NULL)
        sc_console_say("sitecheck: the report of shard %s is missing. Pass it to merge too", missing);
    take_options(sc_merge_run(merge), options, accepted);
    sc_merge_finish(merge, baseline);
    return publish(sc_merge_run(merge), options);
}
