#include "cli/options/options.h"

ScOptions *sc_options_new(ScCommand command)
{
    ScOptions *options = g_new0(ScOptions, 1);
    options->command = command;
    options->job.site.credentials = sc_credentials_new();
    options->job.reference.credentials = sc_credentials_new();
    return options;
}

void sc_options_free(ScOptions *options)
{
    if (options == NULL)
        return;
    char *strings[] = {options->text,
                       options->job.site.folder,
                       options->job.path_prefix,
                       options->urls_file,
                       options->job.login.address,
                       options->job.login.proof,
                       options->job.content_selector,
                       options->baseline_file,
                       options->accepted_file,
                       options->reason,
                       options->until,
                       options->out_folder,
                       options->output_file,
                       options->host,
                       options->job.wait_for_selector,
                       options->job.browser,
                       options->job.host_alias,
                       options->config_file};
    char **lists[] = {options->job.login.origins,
                      options->arguments,
                      options->job.excludes,
                      options->job.ignores,
                      options->job.severities,
                      options->job.keeps,
                      options->job.registries,
                      options->job.browser_args,
                      options->job.cdp_urls,
                      options->job.masks,
                      options->job.never_pressed,
                      options->job.allowed_writes,
                      options->job.allowed_preview_writes};
    for (size_t i = 0; i < G_N_ELEMENTS(strings); i++)
        g_free(strings[i]);
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
        g_strfreev(lists[i]);
    sc_recording_free(options->job.login.recording);
    g_clear_pointer(&options->job.journeys, g_ptr_array_unref);
    sc_url_free(options->job.site.url);
    sc_url_free(options->job.reference.url);
    g_free(options->job.reference.folder);
    sc_url_free(options->job.base_url);
    sc_credentials_free(options->job.site.credentials);
    sc_credentials_free(options->job.reference.credentials);
    g_free(options);
}
